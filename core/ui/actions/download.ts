/** Saves a file from one of the extension's pages, which needs no permission. */
export function download(name: string, content: string | Blob): void {
  // With any other type the browser may add an extension of its own to the name.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
