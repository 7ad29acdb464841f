import type { WorkingStep } from '../../model/audit';

const STEPS: Readonly<Record<WorkingStep['step'], string>> = {
  seed: 'Server seed',
  hash: 'Hash of the seed',
  key: 'Key',
  message: 'Message',
  digest: 'Digest',
  'generator-seed': 'Seed of the generator',
  outputs: 'Next eight outputs of the generator, in hex',
  skipped: 'Skipped as too high',
  integer: 'Integer',
  remainder: 'Remainder',
  fraction: 'Fraction',
  result: 'Result',
};

export function describeStep({ step, algorithm, encoding, detail }: WorkingStep): string {
  const how = [algorithm, detail, encoding && (encoding === 'hex' ? 'as hex bytes' : 'as text')]
    .filter(Boolean)
    .join(', ');
  return how ? `${STEPS[step]} (${how})` : STEPS[step];
}
