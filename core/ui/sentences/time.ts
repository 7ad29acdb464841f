import { counted } from './words';

const two = (value: number): string => String(value).padStart(2, '0');

/** The time of day where the reader is. */
export function formatClock(time: number): string {
  const date = new Date(time);
  return [date.getHours(), date.getMinutes(), date.getSeconds()].map(two).join(':');
}

export function formatDate(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

export function formatTime(time: number): string {
  return `${formatDate(time)} ${formatClock(time)}`;
}

/** For what is sent to someone else. A file may state a time that no calendar has. */
export function formatUtc(time: number): string {
  return new Date(time).toJSON()?.replace(/T(.{8}).*/, ' $1 UTC') ?? 'an impossible time';
}

export function ago(time: number, now: number): string {
  const minutes = Math.floor((now - time) / 60_000);
  // A time in the future means that the clock was set back.
  if (minutes < -1 || minutes >= 24 * 60) return formatDate(time);
  if (minutes < 1) return 'just now';
  return minutes < 60 ? `${minutes} min ago` : `${counted(Math.floor(minutes / 60), 'hour')} ago`;
}
