const NAMES: Readonly<Record<string, string>> = {
  ' ': 'space',
  '\t': 'tab',
  '\n': 'newline',
  '\r': 'return',
  '\u00a0': 'no-break space',
  '\u200b': 'zero-width space',
  '\ufeff': 'byte order mark',
};

// A single space between two visible characters is plain to see; any other is not.
// Combining accents are listed because "é" looks the same composed and decomposed, and hashes differently.
const INVISIBLE = /((?<!\S) | (?!\S)|(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]|[\u0300-\u036f])/u;

export interface TextPart {
  text: string;
  /** The text is the name of a character that cannot be seen. */
  invisible: boolean;
}

function nameOf(character: string): string {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

export function splitInvisible(text: string): TextPart[] {
  return text
    .split(INVISIBLE)
    .map((part, index) => (index % 2 ? { text: nameOf(part), invisible: true } : { text: part, invisible: false }))
    .filter((part) => part.text !== '');
}

/** The text with each unseen character named, which also disarms terminal escapes and direction overrides. */
export function showInvisible(text: string): string {
  return splitInvisible(text)
    .map((part) => (part.invisible ? `⟨${part.text}⟩` : part.text))
    .join('');
}
