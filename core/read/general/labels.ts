import { remembered } from '../recent';
import { type Cues, cuesOf } from './cues';

/** Each is tried on the label in lower case, without separators and without a leading "your", "current" or the like. */
const FIELDS = {
  nonce: /^(?:(?:hand|round|bet|game|deal|shuffle)?nonce)$/,
  counter: /^(?:(?:total)?(?:bets|rounds|hands)(?:made|played)(?:with(?:this)?pair)?|noncecount)$/,
  hand: /^(?:hand|deal)(?:number|num|no|nr|index|idx)?$/,
  round: /^(?:round|spin)(?:number|num|no|nr|index|idx)?$/,
  version: /^(?:shuffle|shuffler|shuffling|shufflealgorithm|algorithm|algo|fairness|rng)(?:version|ver|v)?$/,
  bareVersion: /^version$/,
  scheme: /^scheme(?:id)?$/,
  salt: /^(?:server|seed|serverseed|hash|commit(?:ment)?)?salt$/,
  gameId: /^(?:game|match)(?:id|uuid|code|number|no|ref)$/,
  tableId: /^(?:table|room|lobby)(?:id|uuid|code|number|no)?$/,
  roundId: /^(?:hand|round|bet|deal|spin)(?:id|uuid)$/,
  game: /^(?:game|match)(?:type|name|kind|slug)?$/,
  id: /^(?:id|uuid)$/,
  deck: /^(?:shuffled|full|whole|dealt|initial|firsthand)?(?:deck|shoe|cardorder|order|permutation)(?:order|cards|indices|ids)?(?:of.*)?$/,
  cards:
    /^(?:own|player|hole|dealt|initial|starting|opening|hero)?(?:cards|hand|handcards)(?:dealt)?$|^(?:you|mine|me|dealt|hole)$/,
  draw: /^(?:(?:winning|result|landed)?pocket|(?:dice)?roll(?:ed|result|value)?|(?:winning|drawn|lucky)number|spinresult)$/,
  result: /^(?:result|outcome|draw|drawn|landed|resultnumber|resultvalue)$/,
  number: /^(?:number|slot|index)$/,
  outcomes: /^(?:(?:number?of|num|n|total|possible)?(?:outcomes|pockets|sides)|(?:outcome|pocket)s?count)$/,
  type: /^(?:type|typ|tipo|t|event|evt|e|kind|action|op|cmd|command|method|topic|channel|operationname|msgtype|messagetype|eventtype|mode)$/,
  status: /^(?:game|match)?(?:status|state|phase|stage)$/,
  person: /^(?:user|player|bettor|nick)(?:name|id)?$|^(?:displayname|name|email)$/,
  value: /^(?:value|data|payload|text|hex)$/,
} as const;

/** `hash`, `seed` and `commit` need their surroundings to say what they are. */
type SeedField = 'commitment' | 'serverSeed' | 'clientSeed' | 'combinedHash' | 'hash' | 'seed' | 'commit';
export type Field = keyof typeof FIELDS | SeedField;
export type Tense = 'previous' | 'next' | 'active';

export interface Label {
  readonly field?: Field;
  readonly tense?: Tense;
  /** The seed that a bare `server` or `client` is, under a key that says `seeds`. */
  readonly party?: 'serverSeed' | 'clientSeed';
  readonly cues: Cues;
  /** Its values were found to follow from the seeds. */
  readonly isFound?: true;
}

/** A label for a seed or a hash is made of these words alone, so `passwordHash` and `seedPhrase` are not. */
const SEED_WORDS =
  /^(?:server|srv|house|client|player|user|browser|seed|entropy|secret|unhashed|hashed|hash|digest|sha256|sha512|sha|hmac|commitment|committed|commit|revealed|reveal|combined|next|upcoming|previous|prev|old|last|prior|retired|active|current|new|game|match|round|hand|shuffle|pair|provably|fairness|fair|pf|public|plain|raw|original|initial|final|daily|challenge|table|shared|hex|value|used|your|my|the|this|of|for|is|was|s)+$/;
const LEADING = /^(?:your|my|the|this|current|active|previous|prev|last|old|next|new)+(?=.)/;
const LONGEST_LABEL = 80;

function seedField(text: string): SeedField | undefined {
  if (!SEED_WORDS.test(text)) return undefined;
  const hashed = /hash|digest|sha(?!red)|commit/.test(text.replace('unhashed', ''));
  if (/combined|hmac/.test(text)) return hashed || text.endsWith('hmac') ? 'combinedHash' : undefined;
  if (/client|player|user|browser/.test(text)) return !hashed && /seed|entropy/.test(text) ? 'clientSeed' : undefined;
  if (/^commit(?:hash|sha)?$/.test(text)) return 'commit';
  if (hashed) return /seed|server|commit|fair|secret/.test(text) ? 'commitment' : 'hash';
  if (/seed/.test(text)) return /server|srv|house|reveal|secret|unhashed/.test(text) ? 'serverSeed' : 'seed';
  if (/(?:server|house|revealed)secret$/.test(text)) return 'serverSeed';
  return /^secret$|^reveal(?:ed)?$/.test(text) ? 'seed' : undefined;
}

function tenseOf(text: string): Tense | undefined {
  if (/prev|old|last|prior|retired/.test(text)) return 'previous';
  if (/next|upcoming/.test(text)) return 'next';
  return /active|current|new/.test(text) ? 'active' : undefined;
}

const squash = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');

function readLabel(label: string): Label {
  const cues = cuesOf(label);
  // Of a remark in brackets only one thing matters, when it is not plain: whether it says that the value is a hash.
  const text = squash(label.replace(/\((.*)\)/, (_, remark: string) => (/^(?:hash|sha)/i.test(remark) ? 'hash' : '')));
  for (const candidate of [squash(label), text]) {
    const field = seedField(candidate);
    if (field) return { field, tense: tenseOf(candidate), cues };
  }
  if (text === 'server' || text === 'client') return { party: `${text}Seed`, cues };
  const bare = text.replace(LEADING, '');
  const field = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).find((name) => FIELDS[name].test(bare));
  return { field, tense: field && tenseOf(text.slice(0, -bare.length)), cues };
}

const labelOfShort = remembered(readLabel);

/** What a key or a label on the page means, in any letter case and with any separators. */
export const labelOf = (text: string): Label =>
  text.length > LONGEST_LABEL ? { cues: cuesOf(text) } : labelOfShort(text);
