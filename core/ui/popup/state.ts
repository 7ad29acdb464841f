import type { ComponentType } from 'preact';
import type { SearchProgress, SeriesEntry, StampFailure } from '../../model/entry';
import type { Search } from '../../model/evidence';
import type { Pointer } from '../../model/pointing';
import type { Candidate, Survey } from '../../model/survey';
import type { SeriesDetailsProps } from '../components/series-details';
import type { Folded, Sitting } from '../sittings';

export interface Site {
  origin: string;
  enabled: boolean;
}

export interface Recent {
  lines: Folded[];
  /** Sittings that may have earlier bets than those read so far. */
  unfinished: Sitting[];
  /** More is to be read. */
  more: boolean;
}

/** The search for the rule of the game on show, with its progress while it runs. */
export interface RuleSearch extends Search {
  origin: string;
  progress?: SearchProgress;
}

export interface PopupState {
  tabId?: number;
  /** Absent on a page that is not a web site. */
  site?: Site;
  /** Other sites that the page shows in frames large enough for a game. */
  frames: Site[];
  /** The page was open before it was enabled, so nothing in it is watching. */
  needsReload?: boolean;
  /** The browser keeps extensions out of this page. */
  closed?: boolean;
  /** The game whose verdict is on the toolbar. */
  shown?: SeriesEntry;
  /** The tab's latest game, which may not have begun. */
  latest?: SeriesEntry;
  /** A game that the user picked from a list. */
  selectedId?: string;
  selected?: SeriesEntry;
  search?: RuleSearch;
  recent: Recent;
  unseen: SeriesEntry[];
  storageFault?: string;
  stampFailure?: StampFailure;
  readFault?: string;
}

/** The view comes with its data, so that neither is loaded before the verdict is painted. */
export interface LoadedDetails {
  View: ComponentType<SeriesDetailsProps>;
  props: SeriesDetailsProps;
}

/** The page in the tab, as far as it was not read, and what can be done about that. */
export interface UnreadPage {
  survey: Survey;
  /** Tells of the fields that the user has pointed at, now and as they change, until the returned function is called. */
  watchPointers(listener: (pointers: Pointer[]) => void): () => void;
  point(candidate: Candidate): Promise<unknown>;
  undo(pointer: Pointer): Promise<unknown>;
  report(): Promise<string>;
  save(report: string): void;
}

export interface PopupActions {
  /** Each says whether it took effect. */
  enable(origin: string): Promise<boolean>;
  disable(origin: string): Promise<boolean>;
  fillSeed(seed: string): Promise<boolean>;
  reload(): Promise<void>;
  select(id?: string): void;
  markSeen(id: string): Promise<unknown>;
  offerSeed(id: string): Promise<unknown>;
  retryTimeStamps(): Promise<unknown>;
  stopSearch(origin: string): Promise<unknown>;
  searchAgain(origin: string): Promise<unknown>;
  loadDetails(id: string): Promise<LoadedDetails | undefined>;
  loadUnread(game: SeriesEntry | undefined): Promise<UnreadPage | undefined>;
}

export interface PopupProps {
  state: PopupState;
  actions: PopupActions;
}
