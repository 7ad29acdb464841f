export const STANDARD_INPUT = 'standard input';

const INPUTS =
  'proofs, HAR recordings, site exports, rounds files (JSON Lines, JSON or CSV) or labelled text; - is standard input';

export const HELP = {
  program: 'Checks provably fair games without trusting the site.',
  recipe: 'a scheme of your own, as a recipe file; may be repeated',
  trust: 'root certificates (PEM) of a time-stamp authority that you trust; may be repeated',
  json: 'print the result as JSON',
  noSearch: 'where no rule is named, try only the built-in schemes and the recipes given',
  verify: {
    about: 'Check that seeds open their commitments and that results follow from the seeds.',
    files: INPUTS,
    saveRule: 'write the rule that is found to a new recipe file',
    after: `
Exit status:
  0  verified or reproduced
  1  mismatch
  2  unusable input, in whole or in part
  3  incomplete or waiting

Examples:
  fair-witness verify proof.json
  fair-witness verify recording.har
  fair-witness verify bets.csv --save-rule dice.recipe.json
  fair-witness verify bet-archive.json seeds.txt --json
  echo 'HASH SEED' | fair-witness verify -`,
  },
  export: {
    about: 'Write a proof, a report, CSV or a support ticket to standard output.',
    files: INPUTS,
    format: 'what to write',
    after: `
Examples:
  fair-witness export rounds.csv --format proof > proof.json
  fair-witness export proof.json --format html > report.html`,
  },
  deal: {
    about: 'Print the deal or result that seeds give, or a SuitedGames daily.',
    scheme: 'the rule, from "fair-witness schemes" (default: suited/shuffle-v2, or the recipe given)',
    serverSeed: 'the revealed server seed, exactly',
    clientSeed: 'the client seed, exactly',
    nonce: 'the first nonce; the first hand is 0 (default: the scheme’s first)',
    count: 'how many rounds to deal',
    param: 'a setting of the game, such as outcomes=37, mines=3 or deckSize=24; may be repeated',
    daily: 'deal the daily of this date, YYYY-MM-DD, in the version that the date requires',
    game: 'the daily’s game, such as spider',
    working: 'show the hash, the message and each digest',
    json: 'print each round as a line of a rounds file',
    after: `
Examples:
  fair-witness deal --server-seed SEED --client-seed abc --count 3
  fair-witness deal --daily 2026-10-01 --game spider
  fair-witness deal --scheme generic/draw --param outcomes=37 --server-seed SEED --client-seed abc --working`,
  },
  schemes: { about: 'List the built-in schemes.' },
  chain: {
    about: 'List a crash round and those before it, and walk to the end of its hash chain.',
    hash: 'the round’s hash',
    scheme: 'the crash scheme, such as bustabit/crash',
    salt: 'the chain’s salt (default: the published one)',
    end: 'the hash that the chain must end in (default: the published one)',
    links: 'give up after this many links',
    rounds: 'how many earlier rounds to list',
    noWalk: 'only list the rounds',
    after: `
Exit status:
  0  the hash leads to the chain's end, or no walk was asked for
  2  unusable input
  3  the end was not reached, or none is known`,
  },
} as const;

export const USAGE_ERRORS = {
  count: (least: number, most: number): string => `It must be a whole number from ${least} to ${most}.`,
  param: 'Write it as NAME=VALUE.',
  hash: 'It must be 64 hex digits.',
  scheme: (id: string): string => `There is no scheme ${id}. "fair-witness schemes" lists them.`,
  notChain: (id: string): string => `${id} is not a crash chain.`,
  needs: (option: string): string => `This needs ${option}.`,
  date: 'The date must be a real one, written YYYY-MM-DD.',
  noResult: (id: string, names: readonly string[]): string =>
    `${id} gives no result for these inputs. Check the form of the seeds${names.map((name) => `, and --param ${name}=…`).join('')}.`,
  noRule: 'No search has settled a rule, so no recipe file was written.',
  notSaved: (file: string, code: string | undefined): string =>
    `The rule was not saved: ${file} ${code === 'EEXIST' ? 'exists already' : `cannot be written (${code})`}.`,
  crash: (message: string): string => `Fair Witness failed, which says nothing about the game: ${message}`,
} as const;
