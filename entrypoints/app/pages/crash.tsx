import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { EMPTY_DRAFT } from '../../../core/model/draft';
import { toHash } from '../../../core/model/values';
import { MAX_EARLIER_ROUNDS, MAX_LINKS, PUBLISHED_CHAINS } from '../../../core/schemes/chains';
import { keepCheckpoint } from '../../../core/store/checkpoints';
import { JobStatus, type Outcome } from '../../../core/ui/app/parts/job-status';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { CrashRound, CrashView, EarlierRounds, Untied } from '../../../core/ui/app/tools/crash-view';
import { linksWalked, walked } from '../../../core/ui/app/tools/words';
import { JOBS } from '../../../core/ui/app/words';
import { readContext } from '../bridge';
import { useJob } from '../hooks/use-job';
import { useKept } from '../hooks/use-kept';
import { useRunner } from '../hooks/use-runner';
import { useSchemes } from '../hooks/use-schemes';
import type { JobTools } from '../tab-jobs';
import { checkIn, Result } from './result';

export function CrashPage(): JSX.Element {
  const [runner, lister] = [useRunner(), useRunner()];
  const job = useJob();
  const schemes = useSchemes().filter(({ commitment, usesClientSeed }) => commitment.chained && !usesClientSeed);
  const [typed, setTyped] = useKept('crash', CrashRound, {
    scheme: 'bustabit/crash',
    hash: '',
    outcome: '',
    salt: '',
    end: '',
  });
  const [links, setLinks] = useState<number>();
  const [saving, setSaving] = useState(false);
  const published = PUBLISHED_CHAINS[typed.scheme];
  const hash = toHash(typed.hash);
  const end = typed.end.trim() ? toHash(typed.end) : published?.end;
  const round = { ...typed, hash: hash ?? '', salt: typed.salt || (published?.salt ?? '') };

  const answer = useAnswer(() => {
    const draft = { ...EMPTY_DRAFT, scheme: round.scheme, serverSeed: round.hash, outcome: round.outcome };
    const tie = { commitment: links && end ? end : '', params: { salt: round.salt, links: String(links ?? '') } };
    return hash ? checkIn(runner, { draft: { ...draft, ...tie } }) : undefined;
  }, [typed, links]);
  const earlier = useAnswer(
    async () => (hash ? lister.call('roundsBefore', round, MAX_EARLIER_ROUNDS / 10, await readContext()) : []),
    [round.scheme, round.hash, round.salt],
  );

  // Until the walk arrives, nothing shows that the hash is of this operator's chain.
  const differs =
    !links && !answer.stale && answer.value?.first?.audit.findings.find(({ code }) => code === 'outcome-mismatch');
  const others = useAnswer(() => (differs ? lister.call('chainsGiving', round.hash, round.outcome) : []), [differs]);

  async function walk(tools: JobTools): Promise<Outcome | undefined> {
    for await (const step of tools.runner().stream('walk', round, end ?? '', await readContext())) {
      if (typeof step === 'number') {
        tools.progress({ done: step, total: MAX_LINKS, text: linksWalked(step, MAX_LINKS) });
        continue;
      }
      if (step.status === 'reached') await keepCheckpoint({ scheme: round.scheme, ...step.checkpoint });
      if (step.status === 'reached' && !tools.signal.aborted) setLinks(step.links);
      return walked(step, end === published?.end);
    }
  }

  function edit(next: CrashRound): void {
    if ((['scheme', 'hash', 'end'] as const).some((key) => next[key] !== typed[key])) {
      job.clear();
      setLinks(undefined);
    }
    setTyped(next);
  }

  return (
    <CrashView
      round={typed}
      onRound={edit}
      schemes={schemes.map(({ id }) => id)}
      published={published}
      locked={saving}
      onWalk={hash && end && !job.busy ? () => job.run(JOBS.walk, walk) : undefined}
      status={<JobStatus state={job.state} cancel={job.cancel} />}
      result={
        differs ? (
          <Untied
            scheme={round.scheme}
            finding={differs}
            others={others.value ?? []}
            onPick={(scheme) => edit({ ...typed, scheme, salt: '', end: '' })}
          />
        ) : (
          hash && <Result runner={runner} answer={answer} onSaving={setSaving} />
        )
      }
    >
      {!earlier.stale && earlier.value && (
        <EarlierRounds rounds={earlier.value} onPick={(seed) => edit({ ...typed, hash: seed, outcome: '' })} />
      )}
    </CrashView>
  );
}
