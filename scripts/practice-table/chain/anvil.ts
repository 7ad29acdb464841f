import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';

const require = createRequire(import.meta.url);

/** The binary in its platform's package, which needs no install script. */
function anvilPath() {
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const folder = dirname(require.resolve(`@foundry-rs/anvil-${platform}/package.json`));
  return join(folder, 'bin', process.platform === 'win32' ? 'anvil.exe' : 'anvil');
}

function compile() {
  const input = {
    language: 'Solidity',
    sources: { games: { content: readFileSync(join(import.meta.dirname, 'Games.sol'), 'utf8') } },
    settings: { viaIR: true, outputSelection: { '*': { '*': ['abi', 'evm.bytecode.object'] } } },
  };
  const { contracts, errors } = JSON.parse(require('solc').compile(JSON.stringify(input)));
  if (!contracts) throw new Error(errors.map((error) => error.formattedMessage).join('\n'));
  return contracts.games;
}

/** A real chain on loopback, which mines each transaction at once, and the compiled contracts. */
export async function startAnvil() {
  const contracts = compile();
  const child = spawn(anvilPath(), ['--host', '127.0.0.1', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const close = () => {
    process.off('exit', close);
    child.kill();
  };
  process.on('exit', close);
  const url = await new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (code) => reject(new Error(`anvil stopped with status ${code}`)));
    createInterface(child.stdout).on('line', (line) => {
      if (line.startsWith('Listening on ')) resolve(line.replace('Listening on ', 'http://'));
    });
  });

  async function rpc(method, ...params) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const response = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    const { result, error } = await response.json();
    if (error) throw new Error(error.message);
    return result;
  }

  const [dealer, player, stranger] = await rpc('eth_accounts');
  /** Gives the receipt. */
  const transact = (call) => rpc('eth_sendTransactionSync', { gas: '0x500000', ...call });
  return { url, contracts, accounts: { dealer, player, stranger }, rpc, transact, close };
}
