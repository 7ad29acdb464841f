/** In the JSON of a worker's message, an object with this one key stands for bytes, each as one character. */
export const BYTES_KEY = '$bytes';
