import { toGame } from '../../model/game-names';
import { MAX_SEED_LENGTH, toHash } from '../../model/plain';
import type { Pass, Scope } from './context';
import type { Draft } from './draft';
import { type Field, type Label, labelOf } from './labels';
import { looksRandom, toCount, toDraw, toId, toNonceText, toSchemeId, toSeed, toVersion } from './scalars';

/** The fields that the keys of one object name. */
export type Siblings = ReadonlySet<Field | undefined>;

function meaningOfHash(scope: Scope, siblings: Siblings): Field | undefined {
  const parent = labelOf(scope.key).field;
  if (parent === 'combinedHash' || parent === 'commitment') return parent;
  if (parent === 'clientSeed' || siblings.has('commitment') || scope.cues.build) return undefined;
  // Beside a result, a bare hash is as likely to be that round's HMAC.
  if (siblings.has('draw') || (siblings.has('result') && siblings.has('nonce'))) return undefined;
  const besideSeed = siblings.has('serverSeed') || siblings.has('clientSeed') || siblings.has('seed');
  const { fair, reveal, server, next, previous } = scope.near;
  return besideSeed || fair || reveal || server || next || previous ? 'commitment' : undefined;
}

const PLAYER = /^(?:user|player|me)$/i;

function meaningOfSeed(label: Label, scope: Scope, siblings: Siblings, pass: Pass): Field | undefined {
  const { near, cues } = scope;
  if (near.client && !near.server) return 'clientSeed';
  if (PLAYER.test(scope.key) && !label.cues.secret && !label.cues.reveal && !cues.reveal && !cues.vault)
    return 'clientSeed';
  const besideHash = siblings.has('commitment') || siblings.has('hash') || siblings.has('commit');
  if (pass.context?.direction === 'sent') {
    if (label.cues.secret) return undefined;
    return besideHash || siblings.has('clientSeed') ? 'serverSeed' : 'clientSeed';
  }
  if (siblings.has('serverSeed')) return undefined;
  if (near.server || cues.reveal || label.cues.reveal || label.tense === 'previous') return 'serverSeed';
  if (label.cues.secret && !besideHash && !(cues.over && near.game)) return undefined;
  if (cues.over || siblings.has('clientSeed')) return 'serverSeed';
  // Until the client seed is known, a bare seed beside the hash may be that; hashing will tell.
  return besideHash && (!pass.context || pass.context.hasClientSeed || near.previous || cues.past)
    ? 'serverSeed'
    : undefined;
}

function meaningOfId(scope: Scope, siblings: Siblings): Field | undefined {
  const { near } = scope;
  const settlesBet = !scope.key && near.wager && siblings.has('nonce') && !siblings.has('type');
  if (near.round) return settlesBet || (scope.key && labelOf(scope.key).cues.round) ? 'roundId' : undefined;
  if (near.private || siblings.has('person')) return undefined;
  if (near.table) return 'tableId';
  if (!near.game) return undefined;
  // Beside a message type, an id may number the message.
  return labelOf(scope.key).cues.game || !siblings.has('type') ? 'gameId' : undefined;
}

/** `{hash, client, nonce}` holds a client seed, and `{client: 'web'}` does not. */
const isBesideSeeds = (siblings: Siblings): boolean =>
  !siblings.has('clientSeed') &&
  (siblings.has('commitment') || siblings.has('serverSeed') || (siblings.has('hash') && siblings.has('nonce')));

/** What a key means here: a bare `hash`, `seed`, `id` or `value` is explained by its parent, siblings, type or URL. */
export function meaningOf(label: Label, scope: Scope, siblings: Siblings, pass: Pass): Field | undefined {
  switch (label.field) {
    case 'commit':
      return scope.cues.build ? undefined : 'commitment';
    case 'hash':
      return label.tense ? 'commitment' : meaningOfHash(scope, siblings);
    case 'seed':
      return meaningOfSeed(label, scope, siblings, pass);
    case 'id':
      return meaningOfId(scope, siblings);
    case 'number': {
      const parent = labelOf(scope.key).field;
      if (parent === 'hand' || parent === 'round' || siblings.has('deck') || siblings.has('cards'))
        return parent && 'round';
      return parent === 'result' || parent === 'draw' ? parent : 'number';
    }
    case 'value': {
      const outer = [scope.key, scope.type]
        .map(labelOf)
        .find(({ field }) => field && field !== 'value' && field !== 'id');
      return outer && meaningOf(outer, scope, siblings, pass);
    }
    case undefined:
      return label.party && (/^seeds?$/i.test(scope.key) || (label.party === 'clientSeed' && isBesideSeeds(siblings)))
        ? label.party
        : undefined;
    default:
      return label.field;
  }
}

/** A seed made of words, as against words that stand in for one. */
const WORDED_SEED =
  /\d|^(?!.*(?:hid|reveal|pending|not?[ _-]|until|after|avail|redact))(?=.*seed)[a-z]+(?:[_-][a-z]+)+$/i;

function toServerSeed(value: unknown, pass: Pass): string | undefined {
  const seed = toSeed(value);
  if (seed === undefined || !pass.context) return seed;
  // Some sites put the hash in the seed's place until the reveal.
  const role = pass.context.roleOf(toHash(seed) ?? seed);
  const plausible =
    looksRandom(seed) || (pass.context.direction === 'received' && WORDED_SEED.test(seed) && seed.length > 8);
  return plausible && role !== 'commitment' && role !== 'clientSeed' ? seed : undefined;
}

/** The player may choose any text at all, even `none` or `???`, and in a file an empty seed is a seed. */
function toChosenSeed(value: unknown, { context }: Pass): string | undefined {
  if (typeof value !== 'string' || value.length > MAX_SEED_LENGTH) return undefined;
  const isChosen = context
    ? value !== '' && (context.direction === 'sent' || context.roleOf(value) === 'clientSeed')
    : value === '';
  return isChosen ? value : undefined;
}

/** The site's own name for its rule. */
const toAlgorithm = (value: unknown, { context }: Pass): string | undefined =>
  context?.direction === 'received' && /^[a-z][\w ./+-]{1,39}$/i.test(String(value)) ? String(value) : undefined;

/** The facts that a string or a number gives under this field; undefined when it does not fit. */
export function readField(field: Field, value: unknown, scope: Scope, pass: Pass): Draft | undefined {
  const fact = <K extends keyof Draft>(key: K, read: Draft[K]): Draft | undefined =>
    read === undefined ? undefined : { [key]: read };
  switch (field) {
    case 'commitment':
    case 'combinedHash':
      return fact(field, typeof value === 'string' && !/^(?:0x)?0+$/.test(value) ? toHash(value) : undefined);
    case 'serverSeed':
      return fact(field, toServerSeed(value, pass));
    case 'clientSeed':
      return fact(field, toSeed(value) ?? toChosenSeed(value, pass));
    case 'salt':
      // In traffic it may be a password's.
      return pass.context ? undefined : fact(field, toSeed(value));
    case 'nonce':
      return fact(field, toCount(value)) ?? fact('nonceText', toNonceText(value));
    case 'counter':
    case 'hand':
      return fact(field, toCount(value));
    case 'round':
      return fact('hand', toCount(value));
    case 'outcomes':
      return fact(field, toCount(value) || undefined);
    case 'version':
      return (
        fact('scheme', toSchemeId(value)) ??
        fact(field, toVersion(value)) ??
        fact('algorithm', toAlgorithm(value, pass))
      );
    case 'bareVersion':
      // A bare 1 is as likely to number the file format, and a live v1 the API.
      return scope.near.shuffle || (pass.context ? /^v?2$/i : /^v\d$|^2$/i).test(String(value))
        ? fact(field, toVersion(value))
        : undefined;
    case 'scheme':
      return fact(field, toSchemeId(value)) ?? fact('algorithm', toAlgorithm(value, pass));
    case 'game':
      return fact(field, toGame(value)) ?? (/\d/.test(String(value)) ? fact('tableId', toId(value)) : undefined);
    case 'gameId':
      return fact('game', toGame(value)) ?? fact(field, toId(value));
    case 'tableId':
    case 'roundId':
      return fact(field, toId(value));
    case 'draw':
    case 'result':
    case 'number':
      return fact(field, toDraw(value));
    default:
      return undefined;
  }
}
