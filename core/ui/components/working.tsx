import type { JSX } from 'preact';
import type { WorkingStep } from '../../model/audit';
import { describeStep } from '../sentences/working';
import { ExactText } from './exact-text';

interface Props {
  steps: readonly WorkingStep[];
  /** What to set beside each value, such as a button that copies it. */
  beside?: (label: string, value: string) => JSX.Element;
}

export function Working({ steps, beside }: Props): JSX.Element {
  return (
    <dl class="working stack">
      {steps.map((step, index) => (
        <div key={index}>
          <dt>{describeStep(step)}</dt>
          <dd class="copy-value">
            <ExactText text={step.value} />
            {beside?.(describeStep(step), step.value)}
          </dd>
        </div>
      ))}
    </dl>
  );
}
