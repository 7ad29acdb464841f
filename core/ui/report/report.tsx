import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { ReportItem } from '../../model/report';
import { Brand } from '../components/brand';
import { AuditBadge } from '../components/verdict-badge';
import { worstFirst } from '../order';
import { describeTally, verdictName } from '../sentences/verdicts';
import { counted } from '../sentences/words';
import styles from './report.css?inline';
import { SeriesReport, titleOf } from './series-report';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/** Series past this many have only their line in the overview. */
const MOST_IN_FULL = 100;

function Overview({ items }: { items: readonly ReportItem[] }): JSX.Element {
  return (
    <section class="stack">
      <h2>{counted(items.length, 'game')}, worst first</h2>
      {items.length > MOST_IN_FULL && <p class="muted">The first {MOST_IN_FULL} are set out in full below.</p>}
      <table>
        <tbody>
          {items.map((item, index) => (
            <tr key={index}>
              <td>
                <AuditBadge audit={item.examination.audit} />
              </td>
              <td>{index < MOST_IN_FULL ? <a href={`#game-${index + 1}`}>{titleOf(item)}</a> : titleOf(item)}</td>
              <td class="muted small">{describeTally(item.examination.audit)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** One HTML file that needs no script and no network. */
export function renderReport(unsorted: readonly ReportItem[]): string {
  const items = unsorted.toSorted((a, b) => worstFirst(a.examination.audit, b.examination.audit));
  const [worst] = items;
  const subject = worst && items.length === 1 ? titleOf(worst) : counted(items.length, 'game');
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${worst ? verdictName(worst.examination.audit.verdict) : 'Report'}: ${subject}`}</title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <main class="report stack">
          <header>
            <h1>
              <Brand />
            </h1>
            <span class="eyebrow">Report on commitments, seeds and results</span>
          </header>
          {items.length > 1 && <Overview items={items} />}
          {items.slice(0, MOST_IN_FULL).map((item, index) => (
            <SeriesReport key={index} item={item} id={`game-${index + 1}`} />
          ))}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
