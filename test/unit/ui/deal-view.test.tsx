import { render } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { STANDARD_DECK } from '../../../core/model/cards';
import { finding } from '../../../core/model/findings';
import { RoundView } from '../../../core/ui/components/round-view';
import { firstToShow } from '../../../core/ui/order';
import { Alerts } from '../../../core/ui/popup/alerts';

const DEAL = {
  own: [
    { card: 'AC', status: 'held', place: 0 },
    { card: 'QH', status: 'stray', place: 3, expected: '4C' },
  ],
  drawn: [{ card: '9S', status: 'stray' }],
  others: [{ card: 'KD', status: 'unchecked' }],
  deck: STANDARD_DECK,
};

const show = (deal, status, rest = {}, inPlay = false) =>
  render(
    <RoundView report={{ index: 0, time: 0, view: 'cards', differences: [], status, deal, ...rest }} inPlay={inPlay} />,
  );

const labels = (html) => [...html.matchAll(/role="img" aria-label="([^"]*)"/g)].map(([, label]) => label);

test('strays are called out, then come the player’s cards, the drawn ones, the others and the deck', () => {
  const html = show(DEAL, 'mismatched');
  expect(labels(html).slice(0, 12)).toEqual([
    'queen of hearts',
    '4 of clubs',
    '9 of spades',
    'another card, which cannot be named',
    'ace of clubs: card 1 of the deck',
    'queen of hearts: should have been 4 of clubs',
    '9 of spades: should have been another card',
    'king of diamonds: not checked',
    'Card 1: ace of clubs, seen',
    'Card 2: 2 of clubs',
    'Card 3: 3 of clubs',
    'Card 4: 4 of clubs, where another card came',
  ]);
  expect(html).toMatch(/"own".*card differs.*"drawn".*card differs.*"others".*card uncovered.*<details/);
});

test('only a card in its place in a judged round has a tick', () => {
  const deal = { ...DEAL, own: [DEAL.own[0]], drawn: [] };
  expect(show(deal, 'matched').match(/class="glyph"/g)).toHaveLength(1);
  expect(show(deal, 'unchecked')).not.toContain('glyph');
});

test('a game in play shows the player’s cards plainly, and nothing that may be face down', () => {
  const [own, drawn, others] = ['AC', '9S', 'KD'].map((card) => [{ card, status: 'unchecked' }]);
  const html = show({ own, drawn, others }, 'unchecked', { got: STANDARD_DECK }, true);
  expect(labels(html)).toEqual(['ace of clubs', '9 of spades']);
  expect(html).not.toMatch(/uncovered|glyph|data-cards="others"/);
});

test('a game in play shows no card where the opening may have held face-down ones', () => {
  const html = show({ ...DEAL, mayBeFaceDown: true }, 'unchecked', {}, true);
  expect(labels(html)).toEqual([]);
  expect(html).toContain('The cards are hidden');
});

test('a difference in a deck that was also sent is called out above an honest hand', () => {
  const sent = { got: STANDARD_DECK.with(50, '2C'), expected: STANDARD_DECK, differences: ['50'] };
  const html = show({ own: [DEAL.own[0]], drawn: [], others: [] }, 'mismatched', sent);
  expect(labels(html).slice(0, 3)).toEqual(['2 of clubs', 'queen of spades', 'ace of clubs: card 1 of the deck']);
});

test('a series opens on its mismatch, else its alert, else its latest round', () => {
  const findings = [finding('layout-differs', { alert: true, round: 1 })];
  expect(firstToShow({ findings }, Uint8Array.of(2, 0, 1))).toBe(0);
  expect(firstToShow({ findings }, Uint8Array.of(1, 0, 1))).toBe(1);
  expect(firstToShow({ findings: [] }, Uint8Array.of(1, 0, 1))).toBe(2);
});

test('the popup’s notice calls no alert a mismatch', () => {
  const entry = (verdict) => ({ id: verdict, origin: `https://${verdict}.test`, audit: { verdict } });
  const notice = (...verdicts) => render(<Alerts state={{ unseen: verdicts.map(entry) }} actions={{}} />);
  expect(notice('incomplete')).toMatch(/tone-incomplete.*A game raised an alert/);
  expect(notice('incomplete', 'mismatch')).toMatch(
    /A game did not match.*mismatch\.test\. 1 other game raised an alert/,
  );
});
