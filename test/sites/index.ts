import { enliven } from './events';
import { Site } from './site';
import { styleOf } from './style';

/** The site with this name. `fixed` gives its game, whether it is plain, and any other part of its style. */
export const siteOf = (name, fixed) => enliven(new Site(styleOf(name, fixed)));
