import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { completed, type Draft, EMPTY_DRAFT } from '../../../core/model/draft';
import type { Recipe } from '../../../core/model/recipe';
import { schemeOf } from '../../../core/schemes/registry';
import { CheckView } from '../../../core/ui/app/check/check-view';
import { corrected } from '../../../core/ui/app/check/correction';
import type { Checked } from '../../../core/ui/app/check/result-view';
import { isEmpty, lacksSeedAndHash, NO_WORK, onlyNamesGame, Work } from '../../../core/ui/app/check/work';
import { Notice } from '../../../core/ui/app/parts/job-status';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { asConfirmed } from '../../../core/ui/app/recipe/own-recipe';
import { CHECK_THE_VALUES } from '../../../core/ui/sentences/text-notes';
import { withCompleted, withRecipes } from '../complete-check';
import { useKept } from '../hooks/use-kept';
import { useRunner } from '../hooks/use-runner';
import { useOwnRecipes, useSchemes } from '../hooks/use-schemes';
import type { Given } from '../worker/check';
import { editRuleOf } from './recipe';
import { checkIn, Result } from './result';

/** A page cannot open a file again after a reload, so these outlast only Back. */
let keptFiles: File[] = [];

function isBlank(given: Given): boolean {
  if ('draft' in given) return lacksSeedAndHash(given.draft);
  return given.text.trim() === '' && given.files.length === 0;
}

/** A choice names the scheme of every round that has none, which a recording or a proof does not leave to the user. */
function isOneUnnamedGame(checked: Checked | undefined): boolean {
  return checked?.rules?.length === 1 && checked.rows.every(({ source }) => source === 'file');
}

export function CheckPage(): JSX.Element {
  const runner = useRunner();
  const [work, setWork] = useKept('check', Work, NO_WORK);
  const [files, setFiles] = useState(keptFiles);
  keptFiles = files;
  const [saving, setSaving] = useState(false);
  const [saved, schemes] = [useOwnRecipes(), useSchemes()];
  const { text, scheme, typed, isEdited, confirmed, notes } = work;
  const form = isEdited ? typed : undefined;
  const given = useMemo((): Given => (form ? { draft: form } : { text, files, scheme }), [form, text, files, scheme]);
  // A confirmed rule is the user's word only while it is the one chosen.
  const inForce = confirmed && confirmed.id === (form?.scheme ?? scheme) ? [confirmed] : [];
  // The input whose search was cancelled. Any change to it searches again.
  const [unsearched, setUnsearched] = useState<Given>();
  const search = unsearched !== given;
  const answer = useAnswer(() => {
    const change = inForce.length > 0 ? { search, recipes: [...inForce, ...saved] } : { search };
    return isBlank(given) ? undefined : checkIn(runner, given, change).then(withRecipes).then(withCompleted);
  }, [given, search]);
  const canBeNamed = isOneUnnamedGame(answer.value);
  const isRecognised = !isBlank(given) && (answer.value?.kind ?? 'unknown') !== 'unknown';
  const isReading = !form && !isBlank(given) && answer.stale;
  const pasted = isRecognised ? answer.value?.draft : (typed ?? EMPTY_DRAFT);
  const draft = form ?? (pasted && { ...pasted, scheme: pasted.scheme || (scheme ?? '') });

  const shownNotes = form ? notes : (answer.value?.notes ?? []);
  // An edit of one value does not vouch for the others.
  const isAsking = form !== undefined && notes.some(({ isUnsure }) => isUnsure);

  function edit(next: Draft, change?: Partial<Work>): void {
    const chosen = { ...work, scheme: next.scheme || undefined };
    const namesGame = isReading || (isRecognised && pasted && onlyNamesGame(pasted, next));
    const isGameOnly = !form && namesGame && next.scheme !== draft?.scheme;
    setWork({ ...chosen, ...(!isGameOnly && { typed: next, isEdited: true, notes: shownNotes }), ...change });
  }
  // A paste that holds only what the form lacks, such as the revealed seed, joins what was typed.
  useEffect(() => {
    const isSure = !answer.stale && !answer.value?.notes?.some(({ isUnsure }) => isUnsure);
    const joined =
      !form && isSure && typed && !isEmpty(typed) && answer.value?.draft && completed(answer.value.draft, typed);
    if (joined) edit(joined);
  }, [answer.value]);

  function confirm(likely: Recipe): void {
    const recipe = asConfirmed(likely);
    if (form) edit({ ...form, scheme: recipe.id }, { confirmed: recipe });
    else setWork({ ...work, confirmed: recipe, scheme: recipe.id });
  }
  return (
    <CheckView
      pasted={{ text, files, scheme }}
      onPasted={(next) => {
        // A game that was chosen for one input is not taken for the next.
        const isSpent =
          next.scheme === scheme && (inForce.length > 0 || (typed !== undefined && !lacksSeedAndHash(typed)));
        setFiles(next.files);
        setWork({
          ...work,
          text: next.text,
          scheme: isSpent ? undefined : next.scheme,
          isEdited: isBlank(next) && typed !== undefined,
          notes: [],
        });
      }}
      draft={draft}
      onDraft={edit}
      isEdited={isEdited}
      isReading={isReading}
      onSure={() => draft && edit(draft, { notes: shownNotes.map((note) => ({ ...note, isUnsure: false })) })}
      onBackToTyped={!form && isRecognised && typed && !isEmpty(typed) ? () => edit(typed) : undefined}
      notes={shownNotes}
      onClear={() => {
        if (runner.busy) runner.stop();
        setFiles([]);
        setWork(NO_WORK);
      }}
      schemes={[...inForce.map(schemeOf), ...schemes]}
      kind={answer.stale || form ? undefined : answer.value?.kind}
      unnamed={canBeNamed}
      locked={saving}
      wide={!draft && Boolean(answer.value?.first)}
      result={
        isAsking ? (
          <Notice tone="waiting" text={CHECK_THE_VALUES} />
        ) : isBlank(given) ? undefined : (
          <Result
            runner={runner}
            answer={answer}
            onSaving={setSaving}
            onCancelSearch={() => setUnsearched(given)}
            onCorrect={draft && ((hint) => edit(corrected(draft, hint)))}
            onConfirm={canBeNamed ? confirm : undefined}
            onEdit={() => editRuleOf({ given, recipes: inForce })}
          />
        )
      }
    />
  );
}
