import { browser } from 'wxt/browser';
import type { Command, CommandReply, CommandResults } from '../model/messages';

/** Has the background, which is the only writer, change the store. */
export async function sendCommand<C extends Command>(command: C): Promise<CommandResults[C['type']]> {
  const reply: CommandReply<C['type']> = await browser.runtime.sendMessage(command);
  if (!reply.ok) throw new Error(reply.error);
  return reply.result;
}
