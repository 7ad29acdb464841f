/** A block string, a string, a comment, a parenthesis or a word. One that is left open runs to the end. */
const TOKEN = /"""(?:\\"""|[\s\S])*?(?:"""|$)|"(?:\\[\s\S]?|[^"\\])*"?|#.*|[()]|[^\s(){}[\]:,!$="#]+/g;
const NEARBY = 80;

/** A GraphQL request without the values that are written into it. `name` gives what stands for any other word. */
export function withoutLiterals(query: string, name: (word: string) => string): string {
  let depth = 0;
  return query.replace(TOKEN, (token, at: number) => {
    if (token === '(' || token === ')') {
      depth = Math.max(0, depth + (token === '(' ? 1 : -1));
      return token;
    }
    if (token.startsWith('"')) return '""';
    if (token.startsWith('#')) return '';
    if (/^[-+.]?\d/.test(token)) return '0';
    // Among arguments, whatever is no key, variable or variable's type is a value: `currency: btc`.
    const isKey = /^\s*:/.test(query.slice(at + token.length, at + token.length + NEARBY));
    const isDeclared = /\$(?:\w+\s*:[\s[]*)?$/.test(query.slice(Math.max(0, at - NEARBY), at));
    return depth === 0 || isKey || isDeclared ? name(token) : 'null';
  });
}
