import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import * as z from 'zod/mini';
import type { Series } from '../../../core/model/series';
import { JobStatus, type Outcome } from '../../../core/ui/app/parts/job-status';
import { useAnswer } from '../../../core/ui/app/parts/use-answer';
import { type Lookup, LookupView } from '../../../core/ui/app/tools/lookup-view';
import { blocksSearched } from '../../../core/ui/app/tools/words';
import { JOBS } from '../../../core/ui/app/words';
import { describeLookupError } from '../../../core/ui/sentences/chain';
import { readContext } from '../bridge';
import { useJob } from '../hooks/use-job';
import { useKept } from '../hooks/use-kept';
import { useRunner } from '../hooks/use-runner';
import { useSettings } from '../hooks/use-settings';
import { turnOnService } from '../services';
import type { JobTools } from '../tab-jobs';
import { Result } from './result';

const Typed = z.partial(z.object({ rpcUrl: z.string(), contract: z.string(), transaction: z.string() }));

export function LookupPage(): JSX.Element {
  const runner = useRunner();
  const job = useJob();
  const { settings, enabled = [] } = useSettings().value ?? {};
  const [typed, setTyped] = useKept('lookup', Typed, {});
  const [found, setFound] = useState<Series[]>();
  const [saving, setSaving] = useState(false);
  const query: Lookup = { rpcUrl: settings?.rpcUrl ?? '', contract: '', transaction: '', ...typed };
  const answer = useAnswer(async () => found && runner.call('checkSeries', found, await readContext()), [found]);

  async function lookUp({ signal, progress }: JobTools): Promise<Outcome | undefined> {
    setFound(undefined);
    await turnOnService('rpcUrl', query.rpcUrl.trim(), enabled);
    const { lookUpRequest } = await import('../../../core/chain/lookup');
    const onProgress = (done: number): void => progress({ done, text: blocksSearched(done) });
    try {
      const series = await lookUpRequest(query, { fetcher: fetch.bind(globalThis), signal, onProgress });
      if (!signal.aborted) setFound(series);
    } catch (error) {
      return { tone: 'incomplete', text: describeLookupError(error) };
    }
  }

  return (
    <LookupView
      query={query}
      onQuery={(change) => {
        job.clear();
        setFound(undefined);
        setTyped({ ...typed, ...change });
      }}
      onLookUp={() => job.run(JOBS.lookUp, lookUp)}
      locked={saving || !settings}
      status={<JobStatus state={job.state} cancel={job.cancel} />}
      result={found && <Result runner={runner} answer={answer} onSaving={setSaving} />}
    />
  );
}
