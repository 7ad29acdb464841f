import { ACCOUNT, Casino, PRIVATE } from './casino';
import { scaled, sha256, stream } from './rules';

const graphql = (send, operationName, query, variables = {}) =>
  send('/main-api/graphql/api/graphql', { operationName, query, variables });

const listed = ({ clientSeed = null, shownSeed = null, hash, played }, status) => ({
  clientSeed,
  seed: shownSeed,
  hashedSeed: hash,
  status,
  currentNonce: String(played),
});

function played(bet) {
  const roll = (scaled(stream(bet), 10001) + (bet.rigged ? 5000 : 0)) % 10001;
  const result = { resultValue: String(roll / 100), resultRaw: sha256(`raw ${bet.id}`) };
  const action = { dice: null, [bet.game]: result };
  return { id: `bet-${bet.id}`, afterBalance: PRIVATE.balance, shuffleOriginalActions: [{ action }] };
}

export class Shuffle extends Casino {
  answer(_path, { operationName, variables }) {
    const current = () => [listed(this.pair, 'ACTIVE'), listed(this.next, 'NEXT')];
    if (operationName === 'GetSeeds') return { data: { currentGameSeeds: current() } };
    if (operationName === 'ChangeGameSeed') {
      const old = this.changePair(variables.clientSeed);
      return { data: { gameSeedChangeAndReveal: [...current(), listed(old, 'REVEALED')] } };
    }
    if (operationName === 'GetBetInfo') {
      const own = this.bets.find(({ id }) => id === variables.id);
      const pair = own?.pair ?? { clientSeed: PRIVATE.strangersClientSeed, hash: PRIVATE.strangersHash, played: 9 };
      const user = own ? ACCOUNT : { name: PRIVATE.stranger };
      return {
        data: { bet: { ...played(own ?? { ...this.bets[0], id: 1 }), user, gameSeed: listed(pair, 'ACTIVE') } },
      };
    }
    const game = operationName.replace('Play', '').toLowerCase();
    return { data: { [`${game}Play`]: played(Object.assign(this.newBet(), { game })) } };
  }

  look(send) {
    return graphql(send, 'GetSeeds', 'query GetSeeds { currentGameSeeds { hashedSeed } }');
  }

  bet(send, { game = 'dice' } = {}) {
    const query = `mutation Play($data: Input!) { ${game}Play(data: $data) { id } }`;
    return graphql(send, `${game}Play`, query, { data: { amount: '1', windowId: PRIVATE.token } });
  }

  rotate(send, clientSeed) {
    const query = 'mutation ChangeGameSeed { gameSeedChangeAndReveal(newClientSeed: $clientSeed) { seed } }';
    return graphql(send, 'ChangeGameSeed', query, { clientSeed });
  }

  async history(send) {
    for (const { id } of this.bets.slice(-3)) await graphql(send, 'GetBetInfo', 'query { bet { id } }', { id });
  }

  strangers(send) {
    return graphql(send, 'GetBetInfo', 'query { bet { id } }', { id: 'theirs' });
  }
}
