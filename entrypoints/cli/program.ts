import { Command, InvalidArgumentError, Option } from 'commander';
import { toHash } from '../../core/model/values';
import { MAX_EARLIER_ROUNDS, MAX_LINKS } from '../../core/schemes/chains';
import { HELP, USAGE_ERRORS } from '../../core/ui/cli/help';
import { showInvisible } from '../../core/ui/sentences/invisible';
import { version } from '../../package.json';
import { chain } from './chain';
import { deal } from './deal';
import { exportFiles } from './export';
import { listSchemes } from './schemes';
import { verify } from './verify';

const MAX_DEALS = 10_000_000;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const whole =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(USAGE_ERRORS.count(least, most));
  };

function hash(text: string): string {
  const value = toHash(text);
  if (value?.length !== 64) throw new InvalidArgumentError(USAGE_ERRORS.hash);
  return value;
}

export const program = new Command('fair-witness')
  .description(HELP.program)
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help for the options.')
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(showInvisible).join('\n')) });

program
  .command('verify')
  .description(HELP.verify.about)
  .argument('<file...>', HELP.verify.files)
  .option('--json', HELP.json)
  .option('--recipe <file>', HELP.recipe, collect)
  .option('--trust <file>', HELP.trust, collect)
  .option('--no-search', HELP.noSearch)
  .option('--save-rule <file>', HELP.verify.saveRule)
  .addHelpText('after', HELP.verify.after)
  .action(verify);

program
  .command('export')
  .description(HELP.export.about)
  .argument('<file...>', HELP.export.files)
  .addOption(
    new Option('--format <format>', HELP.export.format).choices(['proof', 'html', 'csv', 'ticket']).default('proof'),
  )
  .option('--recipe <file>', HELP.recipe, collect)
  .option('--trust <file>', HELP.trust, collect)
  .option('--no-search', HELP.noSearch)
  .addHelpText('after', HELP.export.after)
  .action(exportFiles);

program
  .command('deal')
  .description(HELP.deal.about)
  .option('--server-seed <seed>', HELP.deal.serverSeed)
  .option('--client-seed <seed>', HELP.deal.clientSeed)
  .option('--scheme <id>', HELP.deal.scheme)
  .option('--nonce <number>', HELP.deal.nonce, whole(0, Number.MAX_SAFE_INTEGER - MAX_DEALS))
  .option('--count <number>', HELP.deal.count, whole(1, MAX_DEALS), 1)
  .option('--param <name=value>', HELP.deal.param, collect)
  .addOption(new Option('--daily <date>', HELP.deal.daily).conflicts(['serverSeed', 'clientSeed', 'scheme']))
  .option('--game <name>', HELP.deal.game)
  .option('--recipe <file>', HELP.recipe, collect)
  .option('--working', HELP.deal.working)
  .option('--json', HELP.deal.json)
  .addHelpText('after', HELP.deal.after)
  .action(deal);

program
  .command('chain')
  .description(HELP.chain.about)
  .argument('<hash>', HELP.chain.hash, hash)
  .requiredOption('--scheme <id>', HELP.chain.scheme)
  .option('--rounds <number>', HELP.chain.rounds, whole(0, MAX_EARLIER_ROUNDS), 10)
  .option('--salt <salt>', HELP.chain.salt)
  .option('--end <hash>', HELP.chain.end, hash)
  .option('--links <number>', HELP.chain.links, whole(1, MAX_LINKS))
  .option('--no-walk', HELP.chain.noWalk)
  .option('--recipe <file>', HELP.recipe, collect)
  .option('--json', HELP.json)
  .addHelpText('after', HELP.chain.after)
  .action(chain);

program.command('schemes').description(HELP.schemes.about).option('--json', HELP.json).action(listSchemes);
