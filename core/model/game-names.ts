const GAMES =
  /^(?:euchre|canasta|cribbage|(?:gin[ _-]?)?rummy|gin|crazy[ _-]?eights|spades|hearts|spider|klondike|solitaire|free[ _-]?cell|pyramid|bridge|whist|war|(?:video[ _-]?)?poker|holdem|blackjack|baccarat|roulette|dice|limbo|mines|keno|plinko|crash|wheel|hilo|coinflip)$/i;

/** The name of a known game in lower case. Only known names are kept, as any other word might be a person's. */
export function toGame(value: unknown): string | undefined {
  return typeof value === 'string' && GAMES.test(value) ? value.toLowerCase().replace(/[ _]/g, '-') : undefined;
}

/** A game's name as an address has it: `spider` for "Spider Solitaire", `gin-rummy` for "Gin Rummy". */
export const addressName = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/(?<=\S)\s+solitaire$/, '')
    .replace(/^free\s+cell$/, 'freecell')
    .replace(/\s+/g, '-');
