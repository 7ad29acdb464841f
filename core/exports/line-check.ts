import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

// One changed digit in a backup would accuse an honest site, so each line ends in a check of the text before it.
const CHECK_BYTES = 8;
const ENDING = /^,"check":"([^"]{16})"\}$/;
const ENDING_LENGTH = ',"check":""}'.length + 2 * CHECK_BYTES;

async function checkOf(text: string): Promise<string> {
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', utf8ToBytes(text)), 0, CHECK_BYTES));
}

export async function checkedLine(value: object): Promise<string> {
  const text = JSON.stringify(value).slice(0, -1);
  return `${text},"check":"${await checkOf(text)}"}\n`;
}

/** Lines of earlier versions have no check. */
export async function isIntact(line: string): Promise<boolean> {
  const check = ENDING.exec(line.slice(-ENDING_LENGTH))?.[1];
  return check === undefined || check === (await checkOf(line.slice(0, -ENDING_LENGTH)));
}
