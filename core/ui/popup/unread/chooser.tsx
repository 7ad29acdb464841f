import type { JSX } from 'preact';
import type { Candidate, Part } from '../../../model/survey';
import { describePlace, GUESS_IS_SAFE, NO_CANDIDATES, WANTED } from '../../sentences/unread';
import { useFocus } from './use-focus';

interface Props {
  part: Part;
  candidates: readonly Candidate[];
  onChoose(candidate: Candidate): void;
  onCancel(): void;
}

export function Chooser({ part, candidates, onChoose, onCancel }: Props): JSX.Element {
  const { name, hint } = WANTED[part];
  return (
    <>
      <h2 id="unread" tabIndex={-1} ref={useFocus<HTMLHeadingElement>()}>
        Which field is {name}?
      </h2>
      <p class="small">{candidates.length > 0 ? `${hint} ${GUESS_IS_SAFE}` : NO_CANDIDATES}</p>
      <ul class="plain-list candidates">
        {candidates.map((candidate) => {
          const { name: field, source } = describePlace(candidate.where);
          return (
            <li key={candidate.where}>
              <button type="button" onClick={() => onChoose(candidate)}>
                <span class="clipped">
                  <bdi>{field}</bdi> <bdi class="muted small">{source}</bdi>
                </span>
                <bdi class="clipped mono small">{candidate.example}</bdi>
                {candidate.proven && <span class="taken small">Hashing shows that this is {name}</span>}
              </button>
            </li>
          );
        })}
      </ul>
      <div class="row">
        <button type="button" onClick={onCancel}>
          Back
        </button>
      </div>
    </>
  );
}
