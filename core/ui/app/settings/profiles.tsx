import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useAction } from '../../components/use-action';
import { claimsOf } from '../../sentences/profile';
import { siteName } from '../../sentences/series';
import { quote } from '../../sentences/words';
import { Confirm, type Question } from '../parts/confirm';
import { TextField } from '../parts/fields';
import { FileButton } from '../parts/file-button';
import { Group, Item } from './group';
import { readProfile } from './profile-text';
import type { SettingsProps } from './state';

export function Profiles({ state, actions }: SettingsProps): JSX.Element {
  const [site, setSite] = useState('');
  const [question, setQuestion] = useState<Question>();
  const [importing, removing] = [useAction('Not imported'), useAction('Not removed')];
  const list = useId();
  const ask = (origin: string): void =>
    setQuestion({
      title: `Remove the profile for ${siteName(origin)}?`,
      text: 'Later games are no longer checked with its recipes. Fields that your games have confirmed stay learned, and so do passes and mismatches.',
      action: 'Remove',
      onConfirm: () => removing.run(() => actions.removeProfile(origin)),
    });
  const importFrom = (file: File): Promise<void> =>
    importing.run(
      async () => actions.importProfile(site.trim(), await readProfile(file)),
      'Imported. It counts once your own games have confirmed it.',
    );
  return (
    <Group
      title="Imported profiles"
      about="What someone else has learned of a site. Nothing in a profile is believed until the seeds of your own games bear it out."
    >
      {Object.entries(state.settings.profiles).map(([origin, profile]) => {
        const { known = [], places = {} } = state.lessons.find((lesson) => lesson.origin === origin) ?? {};
        return (
          <div key={origin} class="stack lesson">
            <Item
              strong
              text={`${quote(profile.name)} for ${siteName(origin)}`}
              buttons={{ Remove: () => ask(origin) }}
            />
            {claimsOf(profile, known, places).map(({ text, confirmed }) => (
              <p key={text} class="item">
                <span class="grow">{text}</span>
                <span class={confirmed ? 'small claim' : 'muted small claim'}>
                  {confirmed ? 'Confirmed' : 'Not confirmed'}
                </span>
              </p>
            ))}
          </div>
        );
      })}
      <div class="stack lesson">
        <TextField
          label="Site to import a profile for"
          placeholder="https://casino.example"
          list={list}
          value={site}
          onValue={setSite}
        />
        <datalist id={list}>
          {state.enabled.map((pattern) => (
            <option key={pattern} value={pattern.replace(/\/\*$/, '')} />
          ))}
        </datalist>
        <div class="row">
          <FileButton label="Import a profile" disabled={site.trim() === ''} onFiles={([file]) => importFrom(file)} />
        </div>
        {importing.status}
      </div>
      {removing.status}
      {question && <Confirm question={question} onClose={() => setQuestion(undefined)} />}
    </Group>
  );
}
