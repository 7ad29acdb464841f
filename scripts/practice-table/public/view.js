export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function showFacts(facts) {
  const known = facts.filter(([, value]) => value !== undefined);
  byId('facts').replaceChildren(
    ...known.flatMap(([label, value]) => [element('dt', {}, label), element('dd', {}, value)]),
  );
}

/** Runs a move with the table marked busy, so that no second one can start. */
export async function busy(move) {
  const main = document.querySelector('main');
  main.ariaBusy = 'true';
  try {
    await move();
  } catch (error) {
    byId('status').textContent = error.message;
  }
  main.ariaBusy = 'false';
}

export function onClick(id, move) {
  byId(id).addEventListener(
    'click',
    (event) => document.querySelector('main').ariaBusy === 'false' && busy(() => move(event)),
  );
}

byId('switch').addEventListener('change', ({ currentTarget }) => currentTarget.submit());
