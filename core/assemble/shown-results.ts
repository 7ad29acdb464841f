import type { StatedRound, Statement } from '../model/reading';
import type { SeriesState } from '../model/site-state';
import { spend } from './commitments';
import { comparable } from './comparable';
import type { Filing } from './filing';
import { markOtherSeed } from './reveals';
import { openedBy, type Placement } from './which-series';

// By the time that a result is on screen, the next bet's hash may stand beside it.

/** The series of the bet that this tab's last document posted as a form, and that no result has answered. */
async function postedOn({ site, visit, cause, reading, transaction }: Filing): Promise<SeriesState | undefined> {
  const { lastBet } = site;
  if (reading.direction !== 'shown' || cause || lastBet?.tab !== visit.tab || lastBet.page === visit.page)
    return undefined;
  const state = await transaction.get(lastBet.series);
  return state?.status.networked ? undefined : state;
}

/** The page that answers a posted bet has always shown its seed. Says whether this one shows another. */
export async function showsOtherSeed(filing: Filing, { serverSeed, recap, vagueSeed }: Statement): Promise<boolean> {
  if (serverSeed === undefined || recap || vagueSeed !== undefined || !filing.site.habits?.seedPerBet) return false;
  const state = await postedOn(filing);
  if (!state || state.revealed) return false;
  for (const other of filing.reading.statements)
    if (other.serverSeed !== undefined && (await openedBy(filing, other.serverSeed)).length > 0) return false;
  return true;
}

export async function markShownSeed(filing: Filing, seed: string): Promise<void> {
  const state = await postedOn(filing);
  if (!state) return;
  markOtherSeed(filing, state, seed);
  spend(filing, state);
}

/** Where a single result on the screen goes, if it is of an earlier bet. `told`: it has been counted already. */
export async function placeShownResult(
  filing: Filing,
  { recap }: Statement,
  { outcome }: StatedRound,
): Promise<Placement | 'told' | undefined> {
  const { site, reading, cause, transaction } = filing;
  if (reading.direction !== 'shown' || recap || outcome === undefined || typeof outcome === 'object') return undefined;
  const posted = await postedOn(filing);
  const results = site.lastResults ?? [];
  // A bet that was lost on its way leaves the last result on show.
  if (posted && (posted.revealed || results.at(-1) !== comparable(outcome))) {
    filing.posted = site.lastBet;
    site.requests = site.requests.filter(({ seq }) => seq !== site.lastBet?.seq);
    if (posted.revealed) {
      filing.noteHabit('seedPerBet');
      filing.note(posted, { oneBet: true }, { current: true });
    }
    return { state: posted, tie: 'sole' };
  }
  if (posted) return 'told';
  const last = site.habits?.seedPerBet ? await transaction.get(site.lastPlayed ?? '') : undefined;
  if (last?.played !== 1) return undefined;
  // A page that is loaded again shows its last result again.
  if (!last.status.networked) return !cause && results.at(-1) === comparable(outcome) ? 'told' : undefined;
  // The screen may lag several bets behind.
  return results.slice(0, -1).includes(comparable(outcome)) ? 'told' : { state: last, tie: 'guess' };
}
