import type { Audit } from '../../model/audit';
import { verdictName, verdictSummary } from './verdicts';
import { counted } from './words';

export const CONTEXT_MENU_TITLE = 'Save as this game’s commitment';

export interface ToolbarAlerts {
  /** Mismatches that the user has not looked at, in any tab. */
  unseen: number;
  storageFault: boolean;
}

/** Starts with the verdict when the tab has a series, and never otherwise. */
export function toolbarTitle(audit: Audit | undefined, { unseen, storageFault }: ToolbarAlerts): string {
  return [
    audit ? `${verdictName(audit.verdict)}: ${verdictSummary(audit)}` : 'Fair Witness: no game seen in this tab.',
    storageFault && 'Storage refused a write, so games are not being saved.',
    unseen > 0 && `${counted(unseen, 'game')} with a difference that you have not looked at.`,
  ]
    .filter(Boolean)
    .join('\n');
}
