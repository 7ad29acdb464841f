import { useEffect, useState } from 'preact/hooks';
import type { Pointer } from '../../../model/pointing';
import type { PopupProps, UnreadPage } from '../state';

export interface Unread {
  /** The site is on, and its page is watched. */
  available: boolean;
  /** Something is missing, or the user has asked. It then stays, so that a repair can be seen. */
  open: boolean;
  /** The user opened it or has acted in it, so it takes the focus when it appears. */
  engaged: boolean;
  missing: boolean;
  page?: UnreadPage;
  fault?: string;
  pointers: Pointer[];
  engage(): void;
}

/** Asks the page what was not read, unless its game has been checked. */
export function useUnread({ state, actions }: PopupProps): Unread {
  const { site, frames, needsReload, shown } = state;
  const [engaged, setEngaged] = useState(false);
  const [{ page, fault }, setLoaded] = useState<Pick<Unread, 'page' | 'fault'>>({});
  const [pointers, setPointers] = useState<Pointer[]>([]);
  const available = needsReload === false && [site, ...frames].some((each) => each?.enabled);
  const { verdict = 'waiting', commitment, clientSeed, serverSeed, rounds } = shown?.audit ?? {};
  // A profile knows which values its games have.
  const mayLack = (verdict === 'waiting' || verdict === 'incomplete') && shown?.operator === undefined;
  const wanted = available && (mayLack || engaged);
  const version = [
    shown?.id,
    verdict,
    commitment,
    clientSeed,
    serverSeed,
    Object.values(rounds ?? {}).some(Boolean),
  ].join();

  useEffect(() => {
    if (!wanted) return;
    let current = true;
    actions.loadUnread(shown).then(
      (loaded) => current && setLoaded(loaded ? { page: loaded } : { fault: 'the page did not answer.' }),
      (error: unknown) => current && setLoaded({ fault: String(error) }),
    );
    return () => {
      current = false;
    };
  }, [wanted, version, engaged]);
  useEffect(() => page?.watchPointers(setPointers), [page]);

  const missing = mayLack && Object.values(page?.survey ?? {}).some(({ found }) => found === 'missing');
  const open = available && (engaged || missing);
  return { available, open, engaged, missing, page, fault, pointers, engage: () => setEngaged(true) };
}
