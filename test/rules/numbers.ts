// Sites with a rule for one number, drawn at random and worked out with node:crypto and BigInt alone.
import { createHash, createHmac } from 'node:crypto';
import { randomOf, sha256, upTo } from '../sites/random';

const digestOf = (hash, key, message) =>
  (key === undefined ? createHash(hash) : createHmac(hash, key)).update(message).digest('hex');
const big = (hex) => BigInt(`0x${hex}`);
const written = (steps, decimals) => (decimals ? (Number(steps) / 10 ** decimals).toFixed(decimals) : Number(steps));

/** `common`: only the digests that most sites use, which a short search reaches. */
function digestRule({ pick, chance }, common, game) {
  const rare = (odds) => !common && chance(odds);
  const hash = rare(0.2) ? pick(['sha3-256', 'sha1', 'md5', 'sha3-512', 'sha384']) : pick(['sha256', 'sha512']);
  const mark = rare(0.4) ? pick(['_', ',', '|', '.', ' - ', ' ', '/', ';']) : pick([':', '-', '']);
  const order = rare(0.35)
    ? pick(['/snc', '/cns', '/nsc', 's/nc', 'c/sn', 'nc/s', 'sc/n'])
    : pick(['s/cn', '/scn', 'cn/s', '/csn']);
  const extra = rare(0.3) ? pick(['0', '0', '1', game]) : undefined;
  const [again, decodes] = [rare(0.12), rare(0.08)];
  const digest = (s, c, n) => {
    const [key, message] = order.split('/').map((side) => {
      const parts = [...side].map((letter) =>
        letter === 's' && decodes ? Buffer.from(s, 'hex') : { s, c, n: String(n) }[letter],
      );
      if (extra && side.includes('n')) parts.push(extra);
      return Buffer.concat(
        parts.flatMap((part, at) => (at > 0 ? [mark, part] : [part])).map((part) => Buffer.from(part)),
      );
    });
    const first = digestOf(hash, key.length > 0 ? key : undefined, message);
    return again ? digestOf(hash, undefined, first) : first;
  };
  return { digest, about: JSON.stringify({ hash, mark, order, extra, again, decodes }) };
}

const firstBelow = (digest, width, limit, step = width) => {
  for (let at = 0; at + width <= digest.length; at += step)
    if (big(digest.slice(at, at + width)) < limit) return big(digest.slice(at, at + width));
  return 0n;
};

const RANGES = [
  ['dice', 10_000, 0, 2],
  ['dice', 10_001, 0, 2],
  ['dice', 10_000, 0, 0],
  ['dice', 100_000, 1, 0],
  ['dice', 100_000, 0, 3],
  ['dice', 1_000_000, 0, 4],
  ['dice', 100, 1, 0],
  ['dice', 6, 1, 0],
  ['roulette', 37, 0, 0],
  ['roulette', 15, 0, 0],
  ['wheel', 54, 0, 0],
  ['coinflip', 2, 0, 0],
];

/** Each gives a whole number below `range`. */
const DRAWS = {
  mod: (digest, range, { width }) => big(digest.slice(0, width)) % range,
  scale: (digest, range, { width }) => (big(digest.slice(0, width)) * range) >> BigInt(4 * width),
  round: (digest, range) => BigInt(Math.round((Number(big(digest.slice(0, 8))) / 0xffffffff) * (Number(range) - 1))),
  whole: (digest, range) => big(digest) % range,
  last: (digest, range) => big(digest.slice(-8)) % range,
  five: (digest, range) => firstBelow(digest, 5, 1_000_000n) % range,
  six: (digest, range) => firstBelow(digest, 6, 16_000_000n) % range,
  unbiased: (digest, range) => firstBelow(digest, 8, 2n ** 32n - (2n ** 32n % range)) % range,
  little: (digest, range) => BigInt(Buffer.from(digest, 'hex').readUInt32LE()) % range,
};

/** Each agrees with some rule of the grammar on most rounds, and is none of them. */
const SISTER_DRAWS = {
  'window moves by one digit': (digest, range) => firstBelow(digest, 5, 1_000_000n, 1) % range,
  'hashes again when too high': (digest, range) => {
    let again = digest;
    while (big(again.slice(0, 5)) >= 1_000_000n) again = sha256(again);
    return big(again.slice(0, 5)) % range;
  },
  'gives the top when too high': (digest, range) => {
    const number = big(digest.slice(0, 6));
    return number < 16_000_000n ? number % range : range - 1n;
  },
  'skips above an odd limit': (digest, range) => firstBelow(digest, 8, 3_987_654_321n) % range,
  'reads the end when biased': (digest, range) => {
    const number = big(digest.slice(0, 5));
    return (number < 2n ** 20n - (2n ** 20n % range) ? number : big(digest.slice(-8))) % range;
  },
  'rounds to four places first': (digest, range) => {
    const fraction = Number((Number(big(digest.slice(0, 8))) / 2 ** 32).toFixed(4));
    return BigInt(Math.min(Number(range) - 1, Math.floor(fraction * Number(range))));
  },
  'keeps 21 bits': (digest, range) => ((big(digest.slice(0, 8)) >> 11n) * range) >> 21n,
  'writes its lowest as one past the top': (digest, range) => big(digest.slice(0, 8)) % range || range,
  'holds its top down by one': (digest, range) => {
    const drawn = big(digest.slice(0, 8)) % range;
    return drawn === range - 1n && range > 2n ? drawn - 1n : drawn;
  },
};

function numberRule(random, outside) {
  const [game, range, from, decimals] = random.pick(RANGES);
  const draws = outside ? SISTER_DRAWS : DRAWS;
  const name = random.pick(Object.keys(draws));
  const width = random.pick([8, 8, 8, 6, 10, 12, 13, 15, 16]);
  return {
    game,
    kind: range >= 10_000 ? '10,000 results or more' : `${range} results`,
    about: `${name} ${width} ${range}+${from}`,
    result: (digest) => written(draws[name](digest, BigInt(range), { width }) + BigInt(from), decimals),
    random: () => written(random.below(range) + from, decimals),
    altered: (outcome) => {
      const drawn = Math.round(Number(outcome) * 10 ** decimals) - from;
      return written(((drawn + Math.ceil(range * 0.37)) % range) + from, decimals);
    },
  };
}

const SISTER_CURVES = {
  'busts by another number': (steps, digest) => (big(digest.slice(-6)) % 47n === 0n ? 100n : steps),
  'busts to zero by another number': (steps, digest) => (big(digest.slice(20, 28)) % 29n === 0n ? 0n : steps),
  'has a cap of 50': (steps) => (steps > 5000n ? 5000n : steps),
  'has a cap of 250': (steps) => (steps > 25_000n ? 25_000n : steps),
  'has a floor of 1.05': (steps) => (steps > 100n && steps < 105n ? 105n : steps),
  'cuts high ones to one place': (steps) => (steps > 2000n ? steps - (steps % 10n) : steps),
};

function curveRule(random, outside) {
  const { pick } = random;
  const [form, payout, width] = [
    pick(['rising', 'rising', 'falling', 'classic']),
    pick([99n, 99n, 98n, 97n, 96n, 95n]),
    pick([13, 13, 8]),
  ];
  const [every, shows, sister] = [pick([101n, 33n, 25n, 20n, 50n]), pick([0n, 100n]), pick(Object.keys(SISTER_CURVES))];
  const span = 16n ** BigInt(width);
  function stepsOf(digest) {
    const number = big(digest.slice(0, width));
    if (form === 'classic') return big(digest) % every === 0n ? shows : (100n * span - number) / (span - number);
    const steps = (payout * span) / (form === 'rising' ? span - number : number + 1n);
    return steps < 100n ? 100n : steps;
  }
  const result = (digest) => written(outside ? SISTER_CURVES[sister](stepsOf(digest), digest) : stepsOf(digest), 2);
  return {
    kind: 'multiplier',
    game: form === 'classic' ? 'crash' : 'limbo',
    about: `${form} ${payout} ${width} ${every} ${outside ? sister : ''}`,
    result,
    random: () => result(random.hex(64)),
    altered: (outcome) => (Number(outcome) < 2 ? Number(outcome) + 1.37 : 0.3 + Number(outcome) / 2).toFixed(2),
  };
}

/** One site's rounds under one seed pair. `outside`: its rule is just outside the grammar. `random`: it has no rule. */
export function numberSite(number, { rounds = 100, outside = false, common = false, random: isRandom = false } = {}) {
  const random = randomOf(`number site ${number}`);
  const rule = random.chance(0.3) ? curveRule(random, outside) : numberRule(random, outside);
  const { digest, about } = digestRule(random, common, rule.game);
  const [serverSeed, clientSeed, first] = [random.hex(64), random.hex(12), random.below(2)];
  return {
    about: `${about} ${rule.about}`,
    kind: rule.kind,
    altered: rule.altered,
    samples: upTo(rounds).map((index) => ({
      series: 'one',
      subject: { shape: 'number' },
      serverSeed,
      clientSeed,
      nonces: [first + index],
      outcome: isRandom ? rule.random() : rule.result(digest(serverSeed, clientSeed, first + index)),
    })),
  };
}
