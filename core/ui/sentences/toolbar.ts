import type { Audit } from '../../model/audit';
import { verdictName, verdictSummary } from './verdicts';
import { counted } from './words';

export const CONTEXT_MENU_TITLE = 'Save as this game’s commitment';

export const TOOLBAR_OFF = 'Fair Witness is off on this site.';

export interface ToolbarAlerts {
  /** Mismatches and alerts that the user has not looked at, in any tab. */
  unseen: number;
  storageFault: boolean;
}

function firstLine(shown: Audit | typeof TOOLBAR_OFF | undefined): string {
  if (shown === undefined) return 'Fair Witness: no game seen in this tab.';
  return shown === TOOLBAR_OFF ? shown : `${verdictName(shown.verdict)}: ${verdictSummary(shown)}`;
}

/** Starts with the verdict when the tab has a series, and never otherwise. */
export function toolbarTitle(
  shown: Audit | typeof TOOLBAR_OFF | undefined,
  { unseen, storageFault }: ToolbarAlerts,
): string {
  return [
    firstLine(shown),
    storageFault && 'Storage refused a write, so games are not being saved.',
    unseen > 0 && `${counted(unseen, 'game')} with a difference or an alert that you have not looked at.`,
  ]
    .filter(Boolean)
    .join('\n');
}
