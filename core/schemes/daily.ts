import '../model/zod';
import * as z from 'zod/mini';

const FIRST_V2_DATE = '2026-10-01';
const CalendarDate = z.iso.date();

export const DAILY_CLIENT_SEED = 'daily-challenge';

function schemeOn(date: string): string {
  return date < FIRST_V2_DATE ? 'suited/shuffle-v1' : 'suited/shuffle-v2';
}

/** The date and game that a SuitedGames daily's public seed names, and the shuffle that the date requires. */
export function parseDaily(serverSeed: string): { date: string; game: string; scheme: string } | undefined {
  const [, date, game] = /^daily-seed-(\d{4}-\d\d-\d\d)-(.+)$/.exec(serverSeed) ?? [];
  return date && game && CalendarDate.safeParse(date).success ? { date, game, scheme: schemeOn(date) } : undefined;
}

/** `date` is YYYY-MM-DD; {@link parseDaily} on the result tells whether it is a real one. */
export function dailySeeds(date: string, game: string): { serverSeed: string; clientSeed: string; scheme: string } {
  return { serverSeed: `daily-seed-${date}-${game}`, clientSeed: DAILY_CLIENT_SEED, scheme: schemeOn(date) };
}
