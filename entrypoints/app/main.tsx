import '../../core/model/zod';
import '../../core/ui/theme.css';
import '../../core/ui/app/app.css';
import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { sendCommand } from '../../core/store/commands';
import { onSessionChange, readStampFailure, readStorageFault } from '../../core/store/session';
import { type Section, Shell } from '../../core/ui/app/shell';
import { StampFailureNotice } from '../../core/ui/components/stamp-failure';
import { useLive } from './hooks/use-live';
import { useTabJobs } from './hooks/use-tab-jobs';
import { CheckPage } from './pages/check';
import { CrashPage } from './pages/crash';
import { DailyPage } from './pages/daily';
import { HistoryPage } from './pages/history';
import { LookupPage } from './pages/lookup';
import { GameRecipePage, RecipePage } from './pages/recipe';
import { SeriesPage } from './pages/series';
import { SettingsPage } from './pages/settings';
import { WelcomePage } from './pages/welcome';
import { watchJobs } from './tab-jobs';

const PAGES = new Map<string, [Section, () => JSX.Element]>([
  ['check', ['check', CheckPage]],
  ['check/daily', ['check', DailyPage]],
  ['check/crash', ['check', CrashPage]],
  ['check/chain', ['check', LookupPage]],
  ['check/recipe', ['check', RecipePage]],
  ['settings', ['settings', SettingsPage]],
  ['welcome', ['welcome', WelcomePage]],
]);

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function App(): JSX.Element {
  const [path, setPath] = useState(location.hash.slice(1));
  const { value: storageFault } = useLive(readStorageFault, onSessionChange, []);
  const { value: stampFailure } = useLive(readStampFailure, onSessionChange, []);
  const jobs = useTabJobs();
  useEffect(() => {
    setPath(location.hash.slice(1));
    addEventListener('hashchange', () => {
      setPath(location.hash.slice(1));
      scrollTo(0, 0);
    });
  }, []);
  const id = /^series\/(.+)/.exec(path)?.[1];
  const edited = /^check\/recipe\/(.+)/.exec(path)?.[1];
  const [section, Page] = PAGES.get(edited ? 'check/recipe' : path) ?? ['history', HistoryPage];
  return (
    <Shell section={section} storageFault={storageFault} jobs={jobs}>
      {stampFailure && (
        <StampFailureNotice failure={stampFailure} onRetry={() => sendCommand({ type: 'retry-time-stamps' })} />
      )}
      {id && <SeriesPage key={id} id={decoded(id)} />}
      {edited && <GameRecipePage key={edited} source={{ id: decoded(edited) }} />}
      {!id && !edited && <Page />}
    </Shell>
  );
}

// A file dropped beside its target would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}
watchJobs();
render(<App />, document.body);
