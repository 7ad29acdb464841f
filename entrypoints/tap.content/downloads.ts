import type { Raw } from '../../core/decode/wire';
import { withContent } from './blobs';
import { report } from './report';
import { afterCall, quietly } from './wrap';

const reportDownload = (content: Raw): void => report('download', 0, content);

function reportLink(link: unknown): void {
  if (!(link instanceof HTMLAnchorElement)) return;
  // Not fetched: the page's content security policy may forbid that.
  const [, base64, data] = /^data:[^,]*?(;base64)?,(.*)$/s.exec(link.href) ?? [];
  if (!data) return;
  const text = decodeURIComponent(data);
  withContent(base64 ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : text, reportDownload);
}

export function tapDownloads(): void {
  afterCall<unknown, string>(URL, 'createObjectURL', (_, [blob]) => withContent(blob, reportDownload));
  addEventListener('click', (event) => quietly(() => event.composedPath().forEach(reportLink)), true);
  // A link that is not in the page can be clicked too, and then no event reaches the window.
  for (const method of ['click', 'dispatchEvent']) {
    afterCall<HTMLAnchorElement, unknown>(HTMLAnchorElement.prototype, method, (link) => {
      if (!link.isConnected) reportLink(link);
    });
  }
}
