import type { WorkingStep } from '../../model/audit';

const STEPS: Readonly<Record<WorkingStep['step'], string>> = {
  seed: 'Server seed',
  hash: 'Hash of the seed',
  key: 'Key',
  message: 'Message',
  digest: 'Digest',
  integer: 'Integer',
  fraction: 'Fraction',
  result: 'Result',
};

export function describeStep({ step, algorithm, encoding }: WorkingStep): string {
  const how = [algorithm, encoding && (encoding === 'hex' ? 'as hex bytes' : 'as text')].filter(Boolean).join(', ');
  return how ? `${STEPS[step]} (${how})` : STEPS[step];
}
