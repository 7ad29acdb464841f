/** The first check that a time-stamp, or a seed said to be derived from one, failed. */
export type StampFault =
  'no-commitment' | 'malformed' | 'imprint' | 'nonce' | 'signature' | 'key-usage' | 'expired' | 'chain' | 'derivation';

/** A fresh client seed that follows from the commitment, the token and its randomness. */
export interface DerivedSeed {
  seed: string;
  randomness: string;
  /** The seed is the first 32 hex digits of this text's SHA-256. */
  text: string;
  /** How many of the series' rounds were played with it. */
  rounds: number;
}

/** What one time-stamp shows. An invalid one has only its `fault`. */
export interface StampReport {
  /** `untrusted`: the token is sound, but no known root vouches for its signer, so anyone could have made it. */
  status: 'trusted' | 'untrusted' | 'invalid';
  fault?: StampFault;
  /** The authority's time, in milliseconds since 1970. */
  time?: number;
  /** The name in the signer's certificate. It is the signer's own word unless the status is `trusted`. */
  authority?: string;
  root?: { name: string; builtIn: boolean; pem: string };
  /** The token (DER, in base64) is over `digest`, the SHA-256 of `text`. */
  stamped?: { text: string; digest: string; token: string };
  seeds: DerivedSeed[];
  /** How many rounds the series has. */
  rounds: number;
}
