import { remembered } from '../recent';

/** What a key, a message type, a heading or a URL says about the values under it. */
const PATTERNS = {
  reveal: /reveal|unhash/,
  over: /^(?!.*\b(?:hand|round|trick|turn|deal|bet|spin|not)\b).*\b(?:(?:game|match) ?)?(?:over|end|ended|finish(?:ed)?|completed?|abandoned)\b/,
  fresh:
    /rematch|(?:new|create) ?(?:game|match)|(?:game|match)s? (?:new|create)\b|^(?:api )?(?:new|create)$|play again|restart/,
  start: /start|creat|deal|join|init|begin|\bnew\b|welcome/,
  previous: /\b(?:prev|previous|old|last|prior|retired)\b/,
  next: /\b(?:next|upcoming)\b/,
  past: /histor|\bpast\b|archive|export|\brecent\b|my (?:bets|games|hands)|(?:earlier|finished|completed) (?:games|matches)/,
  strangers:
    /\bothers?\b|stranger|\bfeed\b|leaderboard|\bchat\b|high ?roller|(?:all|live|public|latest|house|global) (?:bets?|wins?)|big wins?|winners|ticker/,
  fair: /fair|seed|commit/,
  server: /server|house/,
  client: /client/,
  game: /\b(?:games?|match(?:es)?)\b/,
  table: /\b(?:tables?|rooms?)\b/,
  round: /\b(?:rounds?|hands?|bets?|spins?|deals?|rolls?)\b/,
  wager: /\b(?:bet|spin|roll|wager|roulette|dice|wheel|flip)\b/,
  shuffle: /shuffle|algorithm|fair/,
  /** Cards that are not a whole deck as it was shuffled. */
  pile: /stock|discard|pile|talon|waste|remaining|re ?shuffl|unshuffled|sorted deck|expected|computed|example/,
  money: /settle|balance|wallet|payout|cash ?out|deposit|withdraw|credit|winnings|bonus/,
  /** Where a bare `seed` or `secret` is a key to something else. */
  vault: /\b(?:2 ?fa|mfa|t?otp|wallets?|keys?|recovery|backup|mnemonic|auth|password)\b/,
  reshuffle: /re ?shuffl/,
  challenge: /challenge/,
  shared: /shared? table|table shared|^shared$|^is shared$|multi ?player/,
  people: /^(?:players|seats|participants|members)$/,
  build: /\b(?:build|git|release|deploy|assets?|manifest|sentry|branch|repo|version)\b/,
  /** A likely name for a revealed seed, but not for anything that the page sends. */
  secret: /secret/,
  private:
    /token|auth|session|passw|\b(?:pwd?|pin)\b|(?:client|api|app|otp) ?secret|cookie|csrf|xsrf|jwt|bearer|\bkey\b|apikey|signature|\bsig\b|\bsid\b|mail|phone|address|wallet|balance|account|name\b|nick|\busers?\b|\bplayers\b|profile|avatar|login|credential|\botp\b|mnemonic|phrase|ticket|captcha/,
} as const;

export type Cue = keyof typeof PATTERNS;
export type Cues = Readonly<Partial<Record<Cue, true>>>;

export const NO_CUES: Cues = {};

/** `serverSeed_hash` as `server seed hash`. */
export function wordsOf(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

const cuesOfShort = remembered((text): Cues => {
  const words = wordsOf(text);
  const found = Object.entries(PATTERNS).filter(([, pattern]) => pattern.test(words));
  return found.length ? Object.fromEntries(found.map(([cue]) => [cue, true])) : NO_CUES;
});

export const cuesOf = (text: string): Cues => cuesOfShort(text.slice(0, 120));

export function joinCues(a: Cues, b: Cues): Cues {
  if (a === NO_CUES) return b;
  return b === NO_CUES ? a : { ...a, ...b };
}
