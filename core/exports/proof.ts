import { MAX_DOCUMENT_LENGTH } from '../decode/files/limits';
import { audit, examine, study } from '../examine';
import type { Audit } from '../model/audit';
import { InputError } from '../model/input-problem';
import type { Recipe } from '../model/recipe';
import type { Series } from '../model/series';
import type { ExporterAccount } from '../model/verification';
import { fromVersion1 } from '../model/version-1';
import { checkLinks } from '../read/files/links';
import type { Sink } from '../read/files/sink';
import { canonicalPieces, digestOf } from './canonical';
import { EarlierProof, PROOF_FORMAT, PROOF_VERSION, Proof, type ProofSeries, ProofV1 } from './proof-format';
import { firstDisagreement, recompute } from './proof-results';
import { CarriedRules, RulesByGame } from './proof-rules';

function asRead({ source, verdict: _, recomputed: __, ...rest }: ProofSeries, id: string): Series {
  return { ...rest, id, source: 'proof', claimed: source };
}

/** What the exporter of a proof witnessed, if its word is taken. Undefined where nothing is said to be witnessed. */
export function exporterAudit(series: Series): ExporterAccount | undefined {
  if (series.source !== 'proof' || series.claimed !== 'captured') return undefined;
  const witnessed: Series = { ...series, source: series.claimed, claimed: undefined, ruleDoubt: undefined };
  return { source: series.claimed, ...audit(witnessed) };
}

function toProofSeries(series: Series): ProofSeries {
  const { origin, operator, game, gameId, known, recipes, damaged, events } = series;
  const source = series.claimed ?? series.source;
  // Each reader weighs a found rule for itself, on all the series of the proof in hand.
  const ruleDoubt = series.ruleDoubt === 'rule-unearned' ? undefined : series.ruleDoubt;
  const facts = { origin, operator, game, gameId, known, recipes, ruleDoubt, damaged, events };
  // The results must not depend on anything that the proof leaves out, so they come from the series as it will be read.
  const read: Series = { ...facts, neighbours: series.neighbours, id: series.id, source: 'proof', claimed: source };
  const examination = examine(read);
  const { verdict } = exporterAudit(read) ?? examination.audit;
  const isMixedUp = examination.audit.findings.some(({ hints }) =>
    hints?.some(({ slip }) => slip === 'neighbouring-seed'),
  );
  return {
    ...facts,
    neighbours: isMixedUp ? series.neighbours : undefined,
    source,
    verdict,
    recomputed: recompute(read, examination),
  };
}

/** The series as a proof in canonical JSON (RFC 8785), in pieces for a caller that writes as it goes. */
export function proofPieces(series: readonly Series[]): string[] {
  const body = { format: PROOF_FORMAT, version: PROOF_VERSION, series: series.map(toProofSeries) };
  const pieces = [...canonicalPieces(body)];
  // A proof that no checker could open is of no use.
  if (pieces.reduce((sum, piece) => sum + piece.length, 0) > MAX_DOCUMENT_LENGTH) throw new InputError('too-large');
  // `digest` sorts before every other member.
  return pieces.with(0, `{"digest":"${digestOf(pieces)}",`);
}

export function writeProof(series: readonly Series[]): string {
  return proofPieces(series).join('');
}

export function isProof(value: Record<string, unknown>): boolean {
  return value.format === PROOF_FORMAT;
}

function parseProof(value: Record<string, unknown>): Pick<Proof, 'series' | 'digest'> & { version: number } {
  if (typeof value.version === 'number' && value.version > PROOF_VERSION) {
    throw new InputError('proof-newer', { value: String(value.version), limit: PROOF_VERSION });
  }
  const schema = value.version === 1 ? ProofV1 : value.version === PROOF_VERSION ? Proof : EarlierProof;
  const { data, error } = schema.safeParse(value);
  if (!data) throw new InputError('proof-invalid', { field: error?.issues[0]?.path.join('.') });
  for (const [index, { events }] of data.series.entries()) {
    for (const [place, event] of events.entries()) {
      if (event.seq < (events[place - 1]?.seq ?? 0)) {
        throw new InputError('proof-invalid', { field: `series.${index}.events.${place}.seq` });
      }
      if (event.kind === 'commitment') checkLinks(event.links);
      if (event.kind === 'round') checkLinks(event.params?.links);
    }
  }
  return data.version === 1 ? { ...data, series: data.series.map(fromVersion1) } : data;
}

/** Reads a proof and recomputes it. One that was damaged or edited gives a problem, and no series to show or store. */
export function readProof(value: Record<string, unknown>, sink: Sink): void {
  const proof = parseProof(value);
  const { digest: _, ...body } = value;
  if (digestOf(canonicalPieces(body)) !== proof.digest) throw new InputError('proof-digest');

  const [carried, byGame] = [new CarriedRules(), new RulesByGame()];
  const whole: { series: Series; audit: Audit; rules: Recipe[] }[] = [];
  for (const [index, written] of proof.series.entries()) {
    const series = asRead(written, `proof-${proof.digest.slice(0, 32)}-${index}`);
    const { examination, proposal } = study(series);
    byGame.add(proposal);
    // A mismatch already says that the file disagrees with itself, and says where.
    const path =
      examination.audit.verdict !== 'mismatch' &&
      firstDisagreement(written.recomputed, series, examination, proof.version);
    if (path) sink.report({ code: 'proof-results', field: `series.${index}.recomputed.${path}` });
    else whole.push({ series, audit: examination.audit, rules: carried.count(proposal, examination.statuses) });
  }
  const apart = byGame.apart();
  for (const { series, audit: asWritten, rules } of whole) {
    const isEarned = rules.every((recipe) => carried.isEarned(recipe));
    if (!isEarned) series.ruleDoubt ??= 'rule-unearned';
    if (apart.has(series)) series.ruleDoubt = 'rule-apart';
    sink.addProof(series, isEarned && !apart.has(series) ? asWritten : audit(series));
  }
}
