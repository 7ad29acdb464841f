const PAGES = { rummy: 'Rummy', cards: 'Showdown', roulette: 'Roulette', 'chain/': 'On a chain' };

export function navigation(current: string) {
  const links = Object.entries(PAGES).map(
    ([path, label]) => `<a href="/${path}"${path === current ? ' aria-current="page"' : ''}>${label}</a>`,
  );
  return `<nav>${links.join('')}</nav>`;
}
