import { AbiConstructor, AbiFunction, Hash, Hex } from 'ox';

export const MODES = {
  honest: 'Honest',
  'wrong-link': 'Rigged: the reveal is not on the dealer’s chain',
  stacked: 'Rigged: the result does not follow from the reveal',
  unanswered: 'Rigged: the dealer leaves the request unanswered',
};
export const SYSTEMS = { cards: 'CardEntropy', pyth: 'Pyth Entropy' };
const CONTRACTS = { cards: 'CardDealer', pyth: 'RandomNumbers', 'pyth-v1': 'FirstRandomNumbers' };
const CHAIN_LENGTH = 500;

/** The tip first: each value is the hash of the next. */
export function hashChain(length = CHAIN_LENGTH, seed = Hex.random(32)) {
  const chain = [seed];
  while (chain.length < length) chain.push(Hash.keccak256(chain.at(-1)));
  return chain.reverse();
}

/** Deploys one system's contracts with a new hash chain, and acts as their dealer. */
export async function deployGame({ contracts, accounts, transact }, system) {
  const { abi } = contracts[CONTRACTS[system]];
  const deploy = async (name, ...args) => {
    const bytecode = `0x${contracts[name].evm.bytecode.object}`;
    const data = AbiConstructor.encode(AbiConstructor.fromAbi(contracts[name].abi), { bytecode, args });
    return (await transact({ from: accounts.dealer, data })).contractAddress;
  };
  let chain = hashChain();
  const contract = await deploy(CONTRACTS[system], chain[0]);
  const game = system === 'cards' ? await deploy('CardGame', contract) : contract;
  const call = (name, ...args) =>
    transact({
      from: accounts.dealer,
      to: contract,
      data: AbiFunction.encodeData(AbiFunction.fromAbi(abi, name), args),
    });
  const selector = AbiFunction.getSelector('function play(bytes32)');

  const table = {
    contract,
    game,
    selector,
    call,
    async request(from = accounts.player) {
      const { transactionHash, logs } = await transact({ from, to: game, data: Hex.concat(selector, Hex.random(32)) });
      return { transaction: transactionHash, sequence: Number(logs[0].topics.at(-1)) };
    },
    /** CardEntropy counts requests from 0, and Pyth from 1. */
    linkFor: (sequence) => chain[sequence + (system === 'cards' ? 1 : 0)],
    async answer(sequence, mode = 'honest') {
      if (mode === 'unanswered') return table.playStranger();
      const link = mode === 'wrong-link' ? Hex.random(32) : table.linkFor(sequence);
      return call('reveal', BigInt(sequence), link, mode === 'stacked');
    },
    playStranger: async () => table.answer((await table.request(accounts.stranger)).sequence),
    /** Pyth only: the provider goes on with another chain. */
    async renew() {
      const taken = system === 'pyth-v1' ? (await table.request(accounts.stranger)).sequence + 1 : 0;
      chain = hashChain();
      await call('register', ...(system === 'pyth-v1' ? [chain[taken]] : []));
    },
  };
  return table;
}
