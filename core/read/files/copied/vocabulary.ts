import { readCard, splitList } from '../../cards';
import { type Field, labelOf, type Tense } from '../../general/labels';
import { isLabel } from '../../general/text';
import { remembered } from '../../recent';

/** What a label in copied text names. */
export interface Meaning {
  readonly field?: Field;
  readonly tense?: Tense;
}

/** Each English word, and how it begins in other languages. With none of these, hashing has to tell the values apart. */
const STEMS: readonly (readonly [english: string, stems: RegExp])[] = Object.entries({
  previous: 'anterior|précédent|vorherig|precedente|poprzedni|önceki|предыдущ|vorige|sebelum|上一|之前|前回|이전',
  next: 'siguiente|próxim|suivant|prochain|nächst|prossim|następn|sonraki|следующ|volgende|下一|次回|다음',
  active: 'activ|ativ|acti|actu|atual|aktiv|aktu|attiv|aktyw|aktif|текущ|актив|当前|活跃|現在|현재',
  unhashed: 'sin hash|sem hash|non hach|ungehash|нехеш|未哈希|未散列|revelad|révélé|aufgedeckt|раскрыт',
  server: 'serv|serwer|сервер|sunucu|máy chủ|服务[器端]|[服伺][務服]器|サーバー?|서버',
  client: 'client|klien|клиент|клієнт|[iİ]stemci|máy khách|客[户戶]端|クライアント|클라이언트',
  hash: 'gehash|hash|hach|хеш|хэш|karma|skrót|băm|哈希值?|散列|雜湊|ハッシュ化?|해시',
  seed: 'seed|semilla|semente|graine|seme|ziarn|сид|зерно|tohum|hạt giống|benih|[种種]子|シード|시드',
  nonce: 'nonce|нонс|随机数|ノンス|논스',
  result: 'result|résultat|ergebnis|risultato|wynik|sonuç|результат|kết quả|hasil|uitslag|[结結]果|결과',
}).map(([english, stems]) => [
  english,
  new RegExp(`(?:${stems})(?:(?!seed|hash)[\\p{sc=Latn}\\p{sc=Cyrl}]){0,5}`, 'giu'),
]);

/** "de", "del", "の": short enough to be no value. */
const FILLER = /^(?:[\s()（）/’'-]|\b(?:d[aeiou]l?|la|le|des|van|sha-?256)\b|[の的个])*$/i;
const LONGEST_LABEL = 60;

function translated(text: string): string {
  const words: string[] = [];
  const rest = STEMS.reduce(
    (left, [english, stems]) => left.replace(stems, () => (words.push(english) ? ' ' : '')),
    text,
  );
  return FILLER.test(rest) ? words.join(' ') : '';
}

/** The field that the text names as a whole, in any language that is known here. */
export const meaningOf = remembered((text): Meaning | null => {
  if (text.length > LONGEST_LABEL || /\d/.test(text.replace(/sha-?\d+/gi, '')) || /[:=：]/.test(text)) return null;
  // A remark in brackets that is not English would be passed over: `Server-Seed (gehasht)`.
  const english = (/[(（]/.test(text) ? [translated(text), text] : [text, translated(text)]).find(isLabel);
  return english === undefined ? null : labelOf(english);
});

/** The tense of a heading, such as "Previous seed pair". */
export function tenseOfHeading(text: string): Tense | undefined {
  if (text.length > LONGEST_LABEL || /[.!?]$/.test(text) || !/\S\s+\S|\P{ASCII}/u.test(text)) return undefined;
  const english = STEMS.slice(0, 3).find(([, stems]) => text.search(stems) >= 0)?.[0] ?? text;
  if (/\b(?:previous|last|old|past|retired|revealed)\b/i.test(english)) return 'previous';
  return /\b(?:active|current)\b/i.test(english) ? 'active' : undefined;
}

const BET =
  /target|\bover\b|\bunder\b|above|below|predict|pick|select|chosen|choice|guess|your number|cash(?:ed)?.?out|\bbet\b|wager|stake|amount|pay|profit|balance|chance|edge|total/i;
const WORKED_OUT = /calculat|comput|expect|verif/i;

/** The label is of what the player chose or was paid, or of what the site says that the seeds give. */
export const namesBet = (label: string): boolean =>
  (BET.test(label) && !/result|outcome/i.test(label)) || WORKED_OUT.test(label);

export const namesResult = (label: string): boolean =>
  /result|outcome|roll|land|actual|shown|\bgot\b|dealt|drawn|crash/i.test(label) &&
  !/last|previous|recent/i.test(label);

/** The label says that a hash is another than this game's commitment. */
export const namesOtherHash = (label: string): boolean =>
  /next|new|activ|current|client|result|round|game|bet (?:hash|id)|hmac|combined|block|trans|tx|sign/i.test(label);

/** The captions of buttons that stand beside values. */
export const CAPTIONS: readonly string[] = [
  ...['Copy to clipboard', 'Click to copy', 'Copied', 'Copy', 'content_copy', 'Close', 'Verify', 'Change', 'Edit'],
  ...['Rotate', 'Show', 'Hide', 'Save', 'Cancel', 'Kopieren', 'Copiar', 'Copier', 'Copia', 'Kopiuj', 'Kopyala'],
  ...['Kopiëren', 'Salin', 'Sao chép', 'Копировать', 'Скопировать', '复制', '複製', 'コピー', '복사'],
];

export const isCards = (text: string): boolean => /\S/.test(text) && splitList(text).every((item) => readCard(item));

/** Words, as a label or a sentence has: no digit, and no `my-seed`. */
export function isWords(text: string): boolean {
  return !/\d|(?:^|\s)[a-z]+[-_][a-z]|[a-z][A-Z].*[a-z][A-Z]/.test(text.replace(/sha-?\d+/gi, '')) && !isCards(text);
}
