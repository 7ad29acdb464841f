import type { JSX } from 'preact';
import type { OutcomeView } from '../../../model/audit';
import { COMMITMENT_SALT, type Draft } from '../../../model/draft';
import { capitalise } from '../../sentences/words';
import { AreaField, SeedField, SelectField, TextField } from '../parts/fields';
import { SchemePicker } from '../parts/scheme-picker';
import { FIND_THE_RULE } from '../words';

interface Param {
  name: string;
  required: boolean;
  choices?: readonly string[];
  usual?: string | number;
}

/** What the form must know of a scheme. */
export interface SchemeInfo {
  id: string;
  view: OutcomeView;
  usesClientSeed: boolean;
  usesNonce: boolean;
  firstNonce: number | undefined;
  params: readonly Param[];
  commitment: { form?: { salted?: string } };
}

interface Props {
  draft: Draft;
  onDraft(draft: Draft): void;
}

const EXAMPLES: Readonly<Record<OutcomeView, string>> = {
  cards: 'KD 3H 5D JD 10C …',
  hands: '{"player": ["KD", "3H"], "banker": ["5D", "JD"]}',
  number: '13',
  multiplier: '2.60',
  mines: '4 11 19',
  keno: '3 7 12 18 21 25 30 33 36 40',
  plinko: '8',
  list: 'Each item, with spaces between',
  hash: '64 hex digits',
};

const PARAM_HELP = new Map([
  ['deck', 'The cards before shuffling.'],
  ['deckSize', 'For a deck of other than 52 cards.'],
  ['actions', 'Such as: hit stand'],
  ['held', 'The places kept, from 0.'],
  ['links', 'Hashes from the seed to the commitment.'],
  ['outcomes', '37 for roulette, 6 for a die.'],
]);

const labelOf = (name: string): string => capitalise(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

export function SchemeSelect({ draft, onDraft, schemes }: Props & { schemes: readonly SchemeInfo[] }): JSX.Element {
  function pick(id: string): void {
    const scheme = schemes.find((each) => each.id === id);
    const params = (scheme?.params ?? []).map(({ name, usual }) => [name, draft.params[name] || String(usual ?? '')]);
    if (draft.params[COMMITMENT_SALT]) params.push([COMMITMENT_SALT, draft.params[COMMITMENT_SALT]]);
    const nonce = draft.nonce || (scheme?.usesNonce ? String(scheme.firstNonce ?? 0) : '');
    onDraft({ ...draft, scheme: id, nonce, params: Object.fromEntries(params) });
  }
  return <SchemePicker ids={schemes.map(({ id }) => id)} value={draft.scheme} onValue={pick} none={FIND_THE_RULE} />;
}

function ParamField({ draft, onDraft, param }: Props & { param: Param }): JSX.Element {
  const { name, required, choices } = param;
  const field = {
    label: name === 'outcomes' ? 'Number of pockets or sides' : labelOf(name),
    help: PARAM_HELP.get(name),
    value: draft.params[name] ?? '',
    onValue: (text: string): void => onDraft({ ...draft, params: { ...draft.params, [name]: text } }),
  };
  if (!choices) return <TextField {...field} placeholder={required ? 'Needed' : 'Optional'} />;
  return (
    <SelectField {...field}>
      {[...new Set(['', ...choices, field.value])].map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </SelectField>
  );
}

/** Whatever holds a value has its field, even where the scheme has no use for it, so that nothing unseen is checked. */
export function RoundForm({ draft, onDraft, scheme }: Props & { scheme: SchemeInfo | undefined }): JSX.Element {
  const bind = (key: Exclude<keyof Draft, 'params'>): { value: string; onValue(text: string): void } => ({
    value: draft[key],
    onValue: (text) => onDraft({ ...draft, [key]: text }),
  });
  const own = scheme?.params ?? [];
  const extra = Object.keys(draft.params).filter(
    (name) => name !== COMMITMENT_SALT && !own.some((param) => param.name === name),
  );
  const salt = draft.params[COMMITMENT_SALT];
  return (
    <>
      <SeedField label="Commitment" placeholder="The hash that was shown before play" {...bind('commitment')} />
      <SeedField label="Server seed" placeholder="Revealed after play" {...bind('serverSeed')} />
      {(scheme?.commitment.form?.salted || salt !== undefined) && (
        <SeedField
          label="The commitment’s salt"
          placeholder="Revealed with the server seed"
          value={salt ?? ''}
          onValue={(text) => onDraft({ ...draft, params: { ...draft.params, [COMMITMENT_SALT]: text } })}
        />
      )}
      {(scheme?.usesClientSeed !== false || draft.clientSeed) && (
        <SeedField label="Client seed" {...bind('clientSeed')} />
      )}
      <div class="fields">
        {(scheme?.usesNonce !== false || draft.nonce) && <TextField label="Nonce" {...bind('nonce')} />}
        {[...own, ...extra.map((name) => ({ name, required: false }))].map((param) => (
          <ParamField key={param.name} draft={draft} onDraft={onDraft} param={param} />
        ))}
      </div>
      <AreaField
        label="Outcome"
        rows={2}
        placeholder={scheme && EXAMPLES[scheme.view]}
        help={`What you got. ${scheme ? 'Leave' : 'Or choose a site and game and leave'} it empty to see what the seeds give.`}
        {...bind('outcome')}
      />
    </>
  );
}
