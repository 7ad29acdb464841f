import type { ComponentChildren, JSX } from 'preact';
import type { Audit, RoundReport } from '../../model/audit';
import type { ReportItem } from '../../model/report';
import { ExactText } from '../components/exact-text';
import { FindingList } from '../components/finding-list';
import { RuleSteps } from '../components/found-rule';
import { ROUND_LOOKS } from '../components/round-pager';
import { RoundView } from '../components/round-view';
import { Timeline } from '../components/timeline';
import { VerdictPanel } from '../components/verdict-panel';
import { foundRuleNote, foundRulesOf } from '../sentences/found-rule';
import { showInvisible } from '../sentences/invisible';
import { roundNoun, seriesTitle, siteName } from '../sentences/series';
import { describeStamp, stampTitle } from '../sentences/stamps';
import { describeTally, isSeedToCome, ODDS_NOTE, roundCount } from '../sentences/verdicts';
import { number } from '../sentences/words';
import { commandsOf } from './commands';
import { factsOf } from './facts';
import { describeExporter, scopeOf } from './scope';

export function titleOf({ series, examination: { audit } }: ReportItem): string {
  const title = seriesTitle({ ...series, audit });
  return series.origin ? `${title} on ${siteName(series.origin)}` : title;
}

function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="stack">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Round({ report, audit }: { report: RoundReport; audit: Audit }): JSX.Element {
  const { tone, text } = ROUND_LOOKS[report.status];
  return (
    <div class="one-round panel stack">
      <div class="round-title">
        <h4>
          {roundNoun(report)} {number(report.number)}
        </h4>
        <span class={`round-status tone-${tone}`}>{text}</span>
        {report.nonce !== undefined && <span class="muted small">nonce {report.params?.nonce ?? report.nonce}</span>}
        {report.clientSeed !== undefined && report.clientSeed !== audit.clientSeed && (
          <span class="muted small">
            client seed <ExactText text={report.clientSeed} />
          </span>
        )}
      </div>
      <RoundView report={report} inPlay={isSeedToCome(audit)} />
    </div>
  );
}

function Rounds({ item: { examination, shown } }: { item: ReportItem }): JSX.Element {
  const { audit } = examination;
  const isCut = shown.length < roundCount(audit);
  return (
    <Section title="Results">
      <p class="muted">
        {describeTally(audit)}.{isCut && ` ${shown.length} are shown, any that differ first. The proof holds them all.`}
      </p>
      {shown.map(({ report }) => (
        <Round key={report.index} report={report} audit={audit} />
      ))}
    </Section>
  );
}

function Commands({ item }: { item: ReportItem }): JSX.Element | null {
  const commands = commandsOf(item);
  if (commands.length === 0) return null;
  return (
    <Section title="Check it yourself">
      <p class="muted">These need only a POSIX shell and OpenSSL. Unusual bytes are written in octal or hex.</p>
      {commands.map(({ purpose, shell, prints }, index) => (
        <div key={index} class="command stack">
          <p>{showInvisible(purpose)}</p>
          <pre>
            <code class="shell">{shell}</code>
          </pre>
          <p class="muted small">
            The output holds <code class="prints exact">{prints}</code>
          </p>
        </div>
      ))}
    </Section>
  );
}

export function SeriesReport({ item, id }: { item: ReportItem; id: string }): JSX.Element {
  const { series, examination, stamps, exporter } = item;
  const { audit } = examination;
  return (
    <article class="stack" id={id}>
      <h2>{titleOf(item)}</h2>
      <VerdictPanel audit={audit} />
      {exporter && <p class="notice">{describeExporter(exporter)}</p>}
      <FindingList findings={audit.findings} />
      <table>
        <tbody>
          {factsOf(series, audit).map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <ExactText text={value} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {foundRulesOf(audit, series.recipes).map((rule) => (
        <Section key={rule.recipe.id} title="The rule, as a search found it">
          <RuleSteps recipe={rule.recipe} />
          <p class="muted">
            {foundRuleNote({ ...rule, settled: rule.settled && series.ruleDoubt !== 'rule-unearned' })}
          </p>
        </Section>
      ))}
      {(series.claimed ?? series.source) !== 'file' && (
        <Section title="Order of events">
          <Timeline series={series} rounds={roundCount(audit)} utc />
          {stamps.map((stamp, index) => (
            <p key={index}>
              <strong>{stampTitle(stamp)}.</strong> {showInvisible(describeStamp(stamp))}
            </p>
          ))}
        </Section>
      )}
      <Section title="What this does and does not show">
        <ul class="scope">
          {[...scopeOf(series.source, audit.verdict, stamps.length > 0), ODDS_NOTE].map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </Section>
      {item.shown.length > 0 && <Rounds item={item} />}
      <Commands item={item} />
    </article>
  );
}
