import { describe, expect, it } from 'vitest';
import { audit } from '../../../core/examine';
import { readInput } from '../../../core/exports/read';
import { readCalculatorLink, readOperatorFile } from '../../../core/read/operators/imports';
import { PRIVATE } from '../../operators/casino';
import { bcGameRecord, stakeArchive, stakeCrashRecord } from '../../operators/records';
import { sha256 } from '../../operators/rules';
import { Stake } from '../../operators/stake';

const auditsOf = (value) => readInput(JSON.stringify(value)).series.map(audit);

describe('Stake’s bet archive', () => {
  async function twoPairs(cheat?) {
    const site = new Stake('archive');
    const send = async (path, body) => site.answer(path, body);
    for (const seed of ['second', 'third']) {
      if (cheat) site.cheats.add(cheat);
      for (const game of ['dice', 'mines', 'dragonTower', 'keno']) await site.bet(send, { game });
      await site.rotate(send, seed);
    }
    return site;
  }
  const withSeeds = (site) =>
    stakeArchive(site).map(({ data }, index) => ({ data: { ...data, serverSeed: site.bets[index].seed } }));

  it('is one series for each hash, waiting for its seed, without sports bets or the account', async () => {
    const site = await twoPairs();
    const archive = [{ data: { gameType: 'sportsbook', amount: 3 } }, ...stakeArchive(site)];
    expect(auditsOf(archive)).toMatchObject(
      site.retired.map(({ hash }) => ({ commitment: hash, verdict: 'waiting', rounds: { unchecked: 4 } })),
    );
    expect(JSON.stringify(readOperatorFile(archive))).not.toContain(PRIVATE.email);
  });

  it('is reproduced with its seeds, and a mismatch with one roll altered', async () => {
    expect(auditsOf(withSeeds(await twoPairs()))[1]).toMatchObject({ verdict: 'reproduced', rounds: { matched: 4 } });
    expect(auditsOf(withSeeds(await twoPairs('outcome')))[1].findings[0]).toMatchObject({ code: 'outcome-mismatch' });
  });

  it('does not pass over a bet that it cannot read', async () => {
    const archive = withSeeds(await twoPairs());
    archive[0].data.gameType = 'Pump';
    expect(auditsOf(archive)[0]).toMatchObject({ verdict: 'incomplete', rounds: { matched: 3, unchecked: 1 } });
  });
});

describe('records', () => {
  const seed = sha256('a seed');

  it('reproduces BC.Game’s, alone or in a list, and finds an altered draw', () => {
    expect(auditsOf(bcGameRecord(seed, 4))).toMatchObject([{ verdict: 'reproduced', scheme: 'bcgame/videopoker' }]);
    expect(auditsOf([bcGameRecord(seed, 4), bcGameRecord(seed, 5)])).toMatchObject([{ rounds: { matched: 2 } }]);
    expect(auditsOf(bcGameRecord(seed, 4, { rigged: true }))[0].findings[0].code).toBe('outcome-mismatch');
  });

  it('checks the cards of BC.Game’s that were not drawn', () => {
    const record = bcGameRecord(seed, 4);
    const { initialHard } = record.data.betLog.gv;
    initialHard[9] = initialHard[0];
    expect(auditsOf(record)[0].findings[0]).toMatchObject({ code: 'outcome-mismatch', positions: ['stock.4'] });
  });

  it('finds the held cards when BC.Game lists their places instead', () => {
    const record = bcGameRecord(seed, 4);
    record.data.betLog.gv.holdHard = [1, 4];
    expect(auditsOf(record)).toMatchObject([{ verdict: 'reproduced' }]);
  });

  it('decodes BC.Game’s baccarat', () => {
    const { data } = bcGameRecord(seed, 4);
    const betLog = { nonce: 4, gv: { players: [161, 189], bankers: [202, 210] } };
    expect(readOperatorFile({ data: { ...data, gameUnique: 'baccarat', betLog } }).statements[0].rounds).toEqual([
      {
        nonce: 4,
        scheme: 'bcgame/baccarat',
        outcome: { player: ['AS', 'KH'], banker: ['10C', '2D'] },
      },
    ]);
  });

  it('recomputes a round of Stake’s crash', () => {
    expect(auditsOf(stakeCrashRecord(seed, 'salt'))).toMatchObject([{ scheme: 'stake/crash', rounds: { matched: 1 } }]);
  });

  it.each([[[]], [null], [{ data: { serverSeedHash: seed } }], [[bcGameRecord(seed, 4), { other: 1 }]]])(
    'leaves anything else to other readers (%#)',
    (value) => expect(readOperatorFile(value)).toBeUndefined(),
  );
});

describe('Stake’s calculator links', () => {
  const query = 'clientSeed=%20a%2Bb&serverSeed=s&nonce=0';

  it.each([
    ['videoPoker', 'stake/videopoker', undefined],
    ['mines&minesCount=3', 'stake/mines', { mines: 3 }],
    ['dragon-tower&difficulty=easy', 'stake/dragontower', { difficulty: 'easy' }],
    ['snakes', 'stake/snakes', undefined],
    ['pump', undefined, undefined],
  ])('reads game=%s on a mirror, with the seeds exact', (game, scheme, params) => {
    expect(readCalculatorLink(`https://mirror.test/de/provably-fair/calculation?game=${game}&${query}`)).toMatchObject({
      operator: 'stake',
      statements: [{ clientSeed: ' a+b', serverSeed: 's', rounds: [{ scheme, nonce: 0, params }] }],
    });
  });

  it.each([`https://mistake.test/verify?game=dice&${query}`, 'https://stake.com/?game=dice', 'no link'])(
    'leaves %s',
    (link) => expect(readCalculatorLink(link)).toBeUndefined(),
  );
});
