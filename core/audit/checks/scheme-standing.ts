import { type Finding, finding } from '../../model/findings';
import { combinedHashes } from '../../schemes/combined-hash';
import type { Scheme } from '../../schemes/scheme';
import type { Table } from '../replay/table';
import type { Check } from './check';

function combinedHashDiffers(table: Table): Finding[] {
  const seed = table.opening.reveal?.seed;
  const index = table.rounds.findIndex(({ combinedHash }, index) => {
    if (combinedHash === undefined || seed === undefined) return false;
    return !combinedHashes(seed, table.clientSeeds[index] ?? '', Math.max(0, table.nonce(index))).includes(
      combinedHash,
    );
  });
  return index < 0 ? [] : [finding('combined-hash-differs', { round: index, got: table.round(index).combinedHash })];
}

/** What the verdict rests on, and what it leaves out. */
export const schemeStanding: Check = (table) => {
  const findings = combinedHashDiffers(table);
  const used = new Set<Scheme>();
  for (const { way, standing, indices } of table.groups) {
    if (way && (standing || indices.some((index) => table.statuses[index]))) used.add(way.scheme);
  }
  for (const { scheme } of table.placings.values()) used.add(scheme);
  if (table.inferred || table.opening.inferred) findings.push(finding('scheme-inferred', { scheme: [...used][0]?.id }));
  for (const { id, biased } of used) {
    if (biased) findings.push(finding('scheme-biased', { scheme: id }));
    if (id.startsWith('own/')) findings.push(finding('own-recipe', { scheme: id }));
  }
  if (table.facts.statuses.some((status) => status.reshuffled)) findings.push(finding('reshuffle-unchecked'));
  return findings;
};
