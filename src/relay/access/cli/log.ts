import type { Command } from 'commander';
import { parseTimeFlag } from '../../../cli/flag-values.ts';
import { withStore } from '../../../cli/open-home.ts';
import { replaceControlCharacters } from '../../../cli/terminal.ts';
import { type ActivityEvent, readActivity } from '../activity.ts';
import { parseKeyId } from '../credentials/keys.ts';
import { normalizeName } from '../names.ts';

type Events = AsyncIterable<ActivityEvent & { at: string }>;

export function define(log: Command): void {
  log
    .option('--agent <name>', "only this agent's", normalizeName)
    .option('--key <key-id>', "only this key's", parseKeyId)
    .option('--since <time>', 'an ISO 8601 time, or a duration such as 24h', parseTimeFlag)
    .addHelpText('after', '\nJSON: {events}')
    .action(({ agent, key, since }) =>
      withStore(log, ({ store }, terminal) => {
        const events = readActivity(store.db, { agent, keyId: key, since });
        return terminal.stream(terminal.json ? asJson(events) : asLines(events));
      }),
    );
}

async function* asJson(events: Events): AsyncIterable<string> {
  let separator = '';
  yield '{"events":[';
  for await (const event of events) {
    yield separator + JSON.stringify(event);
    separator = ',';
  }
  yield ']}\n';
}

async function* asLines(events: Events): AsyncIterable<string> {
  for await (const { at, event, agent = '-', ...details } of events) {
    const pairs = Object.entries(details)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
    yield `${replaceControlCharacters([at, event.padEnd(7), agent, ...pairs].join('  '))}\n`;
  }
}
