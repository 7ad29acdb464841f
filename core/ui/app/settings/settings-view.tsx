import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keyOf } from '../../../model/knowledge';
import { isImported } from '../../../model/recipe';
import type { Settings } from '../../../model/settings';
import { useAction } from '../../components/use-action';
import { describeKnown } from '../../sentences/known';
import { describePlace } from '../../sentences/profile';
import { siteName } from '../../sentences/series';
import { Confirm, type Question } from '../parts/confirm';
import { Notice } from '../parts/job-status';
import { PageHead } from '../shell';
import { Group, Item } from './group';
import { Profiles } from './profiles';
import { Services } from './services';
import type { SettingsProps } from './state';

function Sites({ state, actions }: SettingsProps): JSX.Element {
  const { run, status } = useAction('Not turned off');
  return (
    <Group title="Enabled sites" about="Fair Witness reads these sites and no others. Turning one off keeps its games.">
      {state.enabled.length === 0 && (
        <p class="muted">None yet. On a game’s site, click the toolbar button to enable it.</p>
      )}
      {state.enabled.map((pattern) => (
        <Item
          key={pattern}
          text={pattern.replace(/\/\*$/, '').replace(/:\/\/\*$/, ', every site')}
          buttons={{ 'Turn off': () => run(() => actions.disable(pattern)) }}
        />
      ))}
      {status}
    </Group>
  );
}

function Lessons({ state, actions }: SettingsProps): JSX.Element {
  const { run, status } = useAction('Not forgotten');
  const lessons = state.lessons.filter(({ known, places }) => known.length + Object.keys(places).length > 0);
  return (
    <Group
      title="Learned about sites"
      about="What earlier games showed of a site’s rules and layout. Forget it if the site has changed: the next game teaches it anew, and past verdicts stay as they are."
    >
      {lessons.length === 0 && (
        <p class="muted">Nothing yet. A site without a profile is learned from its first game.</p>
      )}
      {lessons.map(({ origin, known, places }) => (
        <div key={origin} class="stack lesson">
          <Item
            strong
            text={siteName(origin)}
            buttons={{
              'Export profile': () => actions.exportProfile({ origin, known, places }),
              'Forget all': () => run(() => actions.forget(origin)),
            }}
          />
          {known.map((entry) => (
            <Item
              key={keyOf(entry)}
              text={describeKnown(entry)}
              buttons={{ Forget: () => run(() => actions.forget(origin, keyOf(entry))) }}
            />
          ))}
          {Object.entries(places).map(([where, value]) => (
            <p key={where}>{describePlace(where, value)}</p>
          ))}
        </div>
      ))}
      {status}
    </Group>
  );
}

function without(settings: Settings, origin: string, id: string): Settings {
  const { [origin]: own = [], ...others } = settings.recipes;
  const left = own.filter((recipe) => recipe.id !== id);
  return { ...settings, recipes: left.length > 0 ? { ...others, [origin]: left } : others };
}

function Recipes({ state, actions }: SettingsProps): JSX.Element {
  const { run, status } = useAction('Not removed');
  const [question, setQuestion] = useState<Question>();
  const ask = (origin: string, id: string): void =>
    setQuestion({
      title: `Remove ${id}?`,
      text: `Later games on ${siteName(origin)} are no longer checked with it. Past games keep their own copy.`,
      action: 'Remove',
      onConfirm: () => run(() => actions.change((settings) => without(settings, origin, id))),
    });
  return (
    <Group title="Your recipes" about="Your own descriptions of how a site turns seeds into results.">
      {Object.entries(state.settings.recipes).flatMap(([origin, recipes]) =>
        recipes
          .filter((recipe) => !(isImported(recipe) && state.settings.profiles[origin]))
          .map((recipe) => (
            <Item
              key={origin + recipe.id}
              text={`${recipe.id} for ${siteName(origin)}`}
              buttons={{ Share: () => actions.shareRecipe(recipe), Remove: () => ask(origin, recipe.id) }}
            />
          )),
      )}
      <p>
        <a href="#check/recipe">Write, load or edit a recipe</a>
      </p>
      {status}
      {question && <Confirm question={question} onClose={() => setQuestion(undefined)} />}
    </Group>
  );
}

type Props = Partial<Pick<SettingsProps, 'state'>> & Pick<SettingsProps, 'actions'> & { error?: string };

export function SettingsView({ state, actions, error }: Props): JSX.Element {
  return (
    <>
      <PageHead
        title="Settings"
        about="Nothing leaves this computer unless you turn on time-stamps or ask for a chain look-up."
      />
      {error && <Notice tone="mismatch" text={`The settings could not be read: ${error}`} />}
      {state &&
        [Sites, Lessons, Profiles, Recipes, Services].map((Part, index) => (
          <Part key={index} state={state} actions={actions} />
        ))}
    </>
  );
}
