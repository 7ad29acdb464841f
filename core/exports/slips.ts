import { audit } from '../examine';
import type { Hint, Slip } from '../model/findings';
import type { Series } from '../model/series';
import { allSchemes } from '../schemes/registry';
import { namedAs } from './pooling/unnamed';

/** The slips that people make in typing or copying. A space is worth naming even where some rule fits by luck. */
const SPACES: readonly Slip[] = ['space-on-client-seed', 'space-on-server-seed'];
const OTHERS: readonly Slip[] = ['nonce-off-by-one', 'seeds-exchanged'];

/** For one round that names no scheme: the slips in the input under which a built-in scheme would give it. */
export function slipsUnderAnyScheme(series: Series, someRuleFits: boolean): Hint[] {
  const slips = someRuleFits ? SPACES : [...SPACES, ...OTHERS];
  const trials = allSchemes().flatMap(({ id, commitment, params }) => {
    const usual = params.flatMap(({ name, usual }) => (usual === undefined ? [] : [[name, usual]]));
    const events = series.events.map((event) =>
      event.kind === 'round' ? { ...event, params: { ...Object.fromEntries(usual), ...event.params } } : event,
    );
    const { findings = [] } = commitment.chained ? {} : audit(namedAs({ ...series, events }, id, []));
    const failure = findings.find(({ code, hints }) => code === 'outcome-mismatch' || hints?.length);
    return failure ? [failure.hints ?? []] : [];
  });
  const hints = trials.flat().map((hint) => ({ ...hint, chance: 1 - (1 - hint.chance) ** trials.length }));
  return slips.flatMap((slip) => hints.find((hint) => hint.slip === slip && hint.corrected) ?? []);
}
