import type { JSX } from 'preact';
import { isPending, type Pointer } from '../../../model/pointing';
import { type Found, PART_OF, PARTS, type Part, type Survey } from '../../../model/survey';
import { Glyph, type GlyphName } from '../../components/glyph';
import { describeFound, describePlace, describePointer, headline, PART_NAMES, WANTED } from '../../sentences/unread';
import { useFocus } from './use-focus';

const LOOKS: Record<Found, [GlyphName, tone: string]> = {
  found: ['check', 'tone-verified'],
  due: ['dots', 'tone-waiting'],
  missing: ['query', 'tone-incomplete'],
};

interface Props {
  survey: Survey;
  pointers: readonly Pointer[];
  missing: boolean;
  focused: boolean;
  onPoint(part: Part): void;
  onUndo(pointer: Pointer): void;
}

/** Each thing that a check needs, whether it was found, and the field that the user has pointed at for it. */
export function Parts({ survey, pointers, missing, focused, onPoint, onUndo }: Props): JSX.Element {
  const heading = useFocus<HTMLHeadingElement>(focused);
  const hasFailed = pointers.some(({ state }) => state === 'unconfirmed');
  return (
    <>
      <h2 id="unread" tabIndex={-1} ref={heading}>
        {missing ? headline(survey) : 'What was read on this page'}
      </h2>
      <ul class="plain-list parts" aria-live="polite">
        {PARTS.map((part) => {
          const { found, candidates } = survey[part];
          const own = pointers.filter(({ meaning }) => PART_OF[meaning] === part);
          // Bets are usually counted without a number, so that is offered only once nothing else is left to try.
          const isOptional =
            candidates.length > 0 && (part === 'bets' ? !missing || hasFailed : found === 'due' && !missing);
          const mayPoint = ((found === 'missing' && part !== 'bets') || isOptional) && !own.some(isPending);
          const [glyph, tone] = LOOKS[found];
          return (
            <li key={part} class={tone}>
              <Glyph name={glyph} />
              <span>
                <strong>{PART_NAMES[part]}</strong> <span class="found">{describeFound(part, found)}</span>
              </span>
              {mayPoint && (
                <button type="button" class="small" onClick={() => onPoint(part)}>
                  Point at {WANTED[part].name}
                </button>
              )}
              {own.map((pointer) => (
                <div key={pointer.where} class="pointer small">
                  <p>
                    {pointer.found ? 'The result was found in' : 'You pointed at'}{' '}
                    <bdi class="mono">{describePlace(pointer.where).name}</bdi>. {describePointer(pointer)}
                  </p>
                  <button
                    type="button"
                    class="small"
                    aria-label={`Undo ${pointer.found ? 'finding' : 'pointing at'} ${WANTED[part].name}`}
                    onClick={() => {
                      heading.current?.focus();
                      onUndo(pointer);
                    }}
                  >
                    Undo
                  </button>
                </div>
              ))}
            </li>
          );
        })}
      </ul>
    </>
  );
}
