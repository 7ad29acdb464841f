import { OPERATOR_PROFILES } from '../../../core/read/operators';

export const [A, B, C, D] = [...'abcd'].map((digit) => digit.repeat(64));

/** One document's readers, fed as the content script feeds them. */
export function openDocument(origin = 'https://mirror.test') {
  const readers = new Map(OPERATOR_PROFILES.map((profile) => [profile, profile.open(origin)]));
  const matching = (...texts) => [...readers].filter(([{ filter }]) => texts.some((text) => filter.test(text ?? '')));

  function read(candidates, observation) {
    for (const [{ operator }, reader] of candidates) {
      const statements = reader.read(observation);
      if (statements) return { operator, statements };
    }
    return {};
  }

  /** Sends a request; `answer` gives it its reply. */
  function send(path, body) {
    const request = { url: origin + path, method: body ? 'POST' : 'GET', body };
    const sent = { ...request, direction: 'sent', transport: 'http' };
    const candidates = matching(request.url, JSON.stringify(body));
    return {
      intent: candidates.map(([, reader]) => reader.intent?.(sent)).find(Boolean),
      sent: read(candidates, sent).statements,
      answer(reply) {
        const observation = { ...sent, direction: 'received', body: reply, request, status: 200 };
        return read(matching(request.url, JSON.stringify(body), JSON.stringify(reply)), observation);
      },
    };
  }

  return {
    send,
    exchange(path, body, reply) {
      const { answer, ...request } = send(path, body);
      const { operator, statements } = answer(reply);
      return { ...request, operator, statements, round: statements?.[0]?.rounds?.[0] };
    },
    push(body) {
      const observation = { direction: 'received', transport: 'socket', url: `${origin}/socket`, method: '', body };
      return read(matching(JSON.stringify(body)), observation).statements;
    },
  };
}
