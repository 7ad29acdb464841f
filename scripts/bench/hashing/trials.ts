// Runs in a worker. Each trial makes its own seeds, and throws unless the audit matches every round.
import { audit } from '../../../core/examine';
import { searchRule } from '../../../core/learn/search';
import { findScheme } from '../../../core/schemes/registry';
import { byStablelib, byWebCrypto, CHAINS, GAMES, randomHex, sha256Hex } from './baselines';

const NO_TIME = { seq: 0, time: 0 };
const PARAMS = { outcomes: 37, segments: 30, rows: 16, mines: 5, tiles: 25, moles: 3, difficulty: 'medium' };

/** Copied, as rounds from the store are, so that they share no string with the code that checks them. */
function seriesOf({ scheme, serverSeed, commitment, links, clientSeed, params, outcomes, firstNonce = 0 }) {
  const rounds = outcomes.map((outcome, index) => ({
    kind: 'round',
    ...NO_TIME,
    began: 0,
    scheme,
    nonce: firstNonce + index,
    params,
    outcome,
  }));
  const events = [
    { kind: 'commitment', ...NO_TIME, via: 'file', hash: commitment, links },
    { kind: 'client-seed', ...NO_TIME, by: 'site', seed: clientSeed },
    ...rounds,
    { kind: 'reveal', ...NO_TIME, via: 'file', seed: serverSeed },
  ];
  return structuredClone({ id: 'bench', source: 'file', events });
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) / 1000, result];
}

let prepared = [];

/** The seconds that the audit takes over what the last trial prepared. */
export async function auditPrepared() {
  const [seconds, audits] = await timed(() => prepared.map((series) => audit(series)));
  const failed = audits.find(({ verdict, rounds }) => verdict !== 'reproduced' || rounds.matched === 0);
  if (failed) throw new Error(`The audit did not match: ${JSON.stringify(failed).slice(0, 600)}`);
  return seconds;
}

/** Gives the baselines' rounds a second. Their results are what the audit is then held to. */
export async function prepareGame(name, count) {
  const game = GAMES[name];
  const [serverSeed, clientSeed] = [randomHex(32), randomHex(16)];
  const [stablelib, outcomes] = await timed(() => byStablelib(game, serverSeed, clientSeed, count));
  const [webCrypto, some] = await timed(() => byWebCrypto(game, serverSeed, clientSeed, count / 10));
  if (String(some) !== String(outcomes.slice(0, some.length))) throw new Error('The baselines disagree');
  prepared = [seriesOf({ scheme: game.scheme, serverSeed, commitment: sha256Hex(serverSeed), clientSeed, outcomes })];
  return { '@stablelib': count / stablelib, WebCrypto: some.length / webCrypto };
}

export async function prepareChain(name, links) {
  const { scheme, walk } = CHAINS[name];
  const [serverSeed, params] = [randomHex(32), { salt: randomHex(32) }];
  const [seconds, commitment] = await timed(() => walk(serverSeed, links));
  const outcomes = [findScheme(scheme).dealer(serverSeed).deal('', 0, { params })];
  prepared = [seriesOf({ scheme, serverSeed, commitment, links, clientSeed: '', params, outcomes })];
  return { '@noble/hashes 1.3': links / seconds };
}

/** `count` rounds, in series of `length` where a seed serves many rounds, else in a series each. */
export function prepareScheme(id, count, length) {
  const scheme = findScheme(id);
  const given = { ...PARAMS, salt: randomHex(32), drandSignature: randomHex(48), held: [0, 2], actions: ['stand'] };
  const params = Object.fromEntries(
    scheme.params.filter(({ name }) => name in given).map(({ name }) => [name, given[name]]),
  );
  const perSeed = scheme.usesNonce && !scheme.commitment.chained ? length : 1;
  const firstNonce = scheme.firstNonce ?? 0;
  prepared = Array.from({ length: count / perSeed }, () => {
    const [serverSeed, clientSeed] = [randomHex(32), randomHex(scheme.commitment.chained ? 32 : 16)];
    const dealer = scheme.dealer(serverSeed);
    const outcomes = Array.from({ length: perSeed }, (_, index) =>
      dealer.deal(clientSeed, firstNonce + index, { params }),
    );
    const links = scheme.commitment.chained ? 1 : undefined;
    return seriesOf({
      scheme: id,
      serverSeed,
      commitment: scheme.commitment.commit(serverSeed),
      links,
      clientSeed,
      params,
      outcomes,
      firstNonce,
    });
  });
}

/** Runs a search to its end. `atTwoSeconds`: the candidates tried by then. `longestStep`: between two of its pauses. */
export function search(samples) {
  const [steps, start] = [searchRule(samples), performance.now()];
  let [atTwoSeconds, longestStep] = [0, 0];
  for (;;) {
    const before = performance.now();
    const { done, value } = steps.next();
    const now = performance.now();
    longestStep = Math.max(longestStep, now - before);
    if (now - start <= 2000) atTwoSeconds = value.tried;
    if (done)
      return { seconds: (now - start) / 1000, tried: value.tried, settled: value.settled, atTwoSeconds, longestStep };
  }
}
