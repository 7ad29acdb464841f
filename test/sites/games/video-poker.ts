import { upTo } from '../random';

export const videoPoker = {
  draws: true,
  style: { sorted: false },
  *play(table) {
    let [hand] = table.dealSeats(1, 5);
    table.view = () => ({ hand });
    yield {};
    const thrown = table.random.below(5);
    const held = upTo(5).filter((at) => at !== thrown && table.random.chance(0.5));
    // Some machines lay a replacement behind each card. The others draw from the top.
    const behind = table.style.variant ? table.stock.splice(0, 5) : undefined;
    if (behind) table.drawn = behind.filter((_, at) => !held.includes(at));
    hand = hand.map((card, at) => (held.includes(at) ? card : (behind?.[at] ?? table.draw())));
    yield { verb: 'draw', sent: { held }, event: { hand } };
  },
};
