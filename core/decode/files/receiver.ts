/** Takes a file's text in pieces of any size. */
export interface TextReader {
  push(text: string): void;
  end(): void;
}

/** Takes the plain values of one file, each with its line. */
export interface Receiver {
  json(value: unknown, line: number): void;
  /** Whether these cells name the columns of a table, whose first row is `below`. */
  isHeader(names: readonly string[], below: string): boolean;
  /** Gives what takes the rows under this header. */
  table(names: readonly string[], line: number): (cells: string[], line: number) => void;
  /** Gives what takes the entries of a HAR file. */
  recording(): (entry: unknown, line: number) => void;
  /** All of a file that is neither JSON nor a table. */
  text(text: string): void;
  /** Runs `read`, and reports an `InputError` from it as a problem of this line. */
  attempt(line: number, read: () => void): void;
}
