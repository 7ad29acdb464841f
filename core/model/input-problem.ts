export type InputKind = 'proof' | 'rounds' | 'export' | 'recording' | 'text' | 'recipe' | 'unknown';

export type ProblemCode =
  | 'unreadable'
  | 'empty'
  | 'not-text'
  | 'unrecognised'
  | 'too-large'
  | 'too-many-problems'
  | 'bad-json'
  | 'cut-short'
  | 'bad-quotes'
  | 'cell-count'
  | 'duplicate-column'
  | 'not-a-round'
  | 'other-makers'
  | 'bad-field'
  | 'bad-card'
  | 'deck-unread'
  | 'result-unread'
  | 'ambiguous-number'
  | 'text-unsure'
  | 'no-seed'
  | 'seed-alone'
  | 'seed-is-number'
  | 'seed-not-utf8'
  | 'too-many-links'
  | 'proof-newer'
  | 'proof-invalid'
  | 'proof-digest'
  | 'proof-results'
  | 'recording-invalid'
  | 'recording-too-large'
  | 'recording-no-bodies'
  | 'recording-no-frames'
  | 'recording-no-game'
  | 'recording-untimed'
  | 'recipe-invalid'
  | 'recipe-missing'
  | 'recipe-alone'
  | 'not-a-certificate'
  | 'backup';

/** Why a file, or a part of one, could not be used. Input with a problem never passes. */
export interface InputProblem {
  code: ProblemCode;
  file?: string;
  /** From 1. */
  line?: number;
  /** A column, a key, or a path of keys. */
  field?: string;
  /** What the input had. It is the input's own text, so it may hold anything. */
  value?: string;
  limit?: number;
}

/** Thrown by a reader that cannot use the record before it. Its caller knows the line. */
export class InputError extends Error {
  readonly problem: InputProblem;

  constructor(code: ProblemCode, details: Omit<InputProblem, 'code'> = {}) {
    super(code);
    this.problem = { code, ...details };
  }
}
