import { COMMITMENT_SALT, type Draft, fieldText } from '../model/draft';
import { InputError } from '../model/input-problem';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import { outcomeFromText, parameterFromText } from '../read/files/text-values';
import { sha256Text } from '../schemes/commitments';
import { findScheme } from '../schemes/registry';
import { type Input, readInput } from './read';

function rowOf(draft: Draft, recipes: readonly Recipe[]): object {
  const { [COMMITMENT_SALT]: salt, ...ofRound } = draft.params;
  const params = Object.entries(ofRound).filter(([, text]) => text.trim() !== '');
  return {
    scheme: draft.scheme || null,
    commitment: draft.commitment.trim() || null,
    serverSeed: draft.serverSeed || null,
    salt: salt || null,
    clientSeed: draft.clientSeed || null,
    nonce: draft.nonce.trim() || null,
    params:
      params.length > 0
        ? Object.fromEntries(params.map(([name, text]) => [name, parameterFromText(name, text)]))
        : null,
    outcome: draft.outcome.trim() ? outcomeFromText(draft.outcome, findScheme(draft.scheme, recipes)?.view) : null,
  };
}

/** The form is read as one line of a rounds file, so that the two cannot differ. */
export function readDraft(draft: Draft, recipes: readonly Recipe[]): Input {
  try {
    const input = readInput(JSON.stringify(rowOf(draft, recipes)), { recipes });
    return { ...input, problems: input.problems.map(({ line: _, ...problem }) => problem) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: 'rounds', series: [], recipes: [], seeds: [], notes: [], problems: [error.problem] };
  }
}

/** The form for a series that it can hold whole: a pasted game of one round at most. `isCopied`: any doubt is about the text. */
export function draftOf({ source, events }: Series, scheme: string | undefined, isCopied = false): Draft | undefined {
  const [round, another] = events.filter((event) => event.kind === 'round');
  if (source !== 'file' || another || round?.partial || round?.open || (round?.doubt === 'reading' && !isCopied))
    return undefined;
  const commitment = events.find((event) => event.kind === 'commitment');
  // The form has no field for these, and without them it would give another verdict.
  if (round?.cards || round?.also === 'differs' || round?.also === 'parted') return undefined;
  const status = events.find((event) => event.kind === 'status');
  const params = {
    ...(commitment?.links === undefined ? {} : { links: commitment.links }),
    ...(commitment?.salt === undefined ? {} : { [COMMITMENT_SALT]: commitment.salt }),
    ...round?.params,
  };
  const named = round?.scheme ?? status?.scheme;
  return {
    // A scheme that was only fitted stays open, or the first edit would turn a guess into a premise.
    scheme: named ?? (status?.version === undefined ? '' : (scheme ?? '')),
    commitment: commitment?.hash ?? '',
    serverSeed: events.find((event) => event.kind === 'reveal')?.seed ?? '',
    clientSeed: round?.clientSeed ?? events.find((event) => event.kind === 'client-seed')?.seed ?? '',
    nonce: fieldText(round?.nonce),
    params: Object.fromEntries(Object.entries(params).map(([name, value]) => [name, fieldText(value)])),
    outcome: fieldText(round?.outcome),
  };
}

/** A round that was typed or pasted is saved by itself, so that a slip and its correction are never two rounds of one game. */
export function standingAlone(series: Series): Series {
  const round = series.events.find((event) => event.kind === 'round');
  return round ? { ...series, id: `file-${sha256Text(JSON.stringify([series.id, round])).slice(0, 32)}` } : series;
}
