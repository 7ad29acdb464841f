import type { Finding } from '../../model/findings';
import type { Table } from '../replay/table';

export type Check = (table: Table) => Finding[];

/** Of one code, no more are listed. The tally still counts every round. */
export const MAX_FINDINGS = 100;
