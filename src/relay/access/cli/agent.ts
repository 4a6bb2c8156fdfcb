import type { Command } from 'commander';
import { z } from 'zod';
import { flagParser } from '../../../cli/flag-values.ts';
import { withRelay } from '../../../cli/open-home.ts';
import { formatTable } from '../../../cli/terminal.ts';
import { oneOf, wholeNumber } from '../../../platform/config/schema.ts';
import { UsageError } from '../../../platform/errors.ts';
import { addAgent, type ListedAgent, listAgents, setAgentDisabled, updateAgent } from '../agents.ts';
import { changes } from '../messages.ts';
import type { AgentProfile } from '../profile.ts';
import { removeAgent } from '../removal.ts';
import { TOOLSETS } from '../rights.ts';
import { defineConnect } from './connect.ts';
import { addAllowlistOption, showNewKey } from './key.ts';
import {
  addListOptions,
  type ListOptions,
  parseListOptions,
  warnOfIneffectiveRights,
} from './restrictions.ts';

const toolsetList = z
  .string()
  .transform((list) => list.split(','))
  .pipe(z.array(oneOf(TOOLSETS)) as z.ZodType<string[], string[]>)
  .transform((toolsets) => [...new Set(toolsets)]);

export function define(agent: Command): void {
  addProfileOptions(agent.command('add <name>'))
    .description('Add an agent, and show its key once')
    .addHelpText('after', '\nJSON: {agent, key, key_id}')
    .action((name, options, command) =>
      withRelay(command, async (relay, terminal) => {
        showNewKey(terminal, await addAgent(relay, name, parseProfile(options), options));
        await warnOfIneffectiveRights(relay, terminal, name);
      }),
    );

  addProfileOptions(agent.command('set <name>'))
    .option('--no-guest', 'make a guest one of your own agents')
    .option('--no-talks-to', 'let it talk to everyone who has no list')
    .description("Change an agent's description or rights")
    .addHelpText('after', '\nJSON: the agent')
    .action((name, options, command) => {
      const profile = parseProfile(options);
      if (Object.values(profile).every((value) => value === undefined)) {
        throw new UsageError(
          'Say what to change: --description, --vendor, --sends-per-hour, --toolsets, --guest, --talks-to or --expires.',
        );
      }
      return withRelay(command, async (relay, terminal) => {
        const changed = await updateAgent(relay, name, profile, options);
        terminal.show(changed, agentTable([changed]));
        await warnOfIneffectiveRights(relay, terminal, name);
      });
    });

  defineConnect(agent.command('connect <name>'));

  agent
    .command('list')
    .description('List the agents')
    .addHelpText('after', '\nJSON: {agents}')
    .action((_, command) =>
      withRelay(command, async (relay, terminal) => {
        const agents = await listAgents(relay);
        const none = 'There are no agents. Add one with: waxbell agent add grok';
        terminal.show({ agents }, agents.length > 0 ? agentTable(agents) : none);
      }),
    );

  const switches = [
    ['disable', 'Shut an agent out. It keeps its box and its keys'],
    ['enable', 'Let a disabled agent in again'],
  ] as const;
  for (const [verb, description] of switches) {
    addAllowlistOption(agent.command(`${verb} <name>`))
      .description(description)
      .addHelpText('after', '\nJSON: the agent')
      .action((name, options, command) =>
        withRelay(command, async (relay, terminal) => {
          const changed = await setAgentDisabled(relay, name, verb === 'disable', options);
          terminal.show(changed, `${changed.name} is ${verb}d.`);
        }),
      );
  }

  addAllowlistOption(agent.command('remove <name>'))
    .description(
      'End an agent and all its access for good. Its mail stays, and its name cannot be used again',
    )
    .addHelpText('after', '\nJSON: {agent, ended, allowlist_updated}')
    .action((name, options, command) =>
      withRelay(command, async (relay, terminal) => {
        const removed = await removeAgent(relay, name, options);
        terminal.show(removed, changes.agentRemoved(removed.agent).en);
      }),
    );
}

function addProfileOptions(command: Command): Command {
  addAllowlistOption(command)
    .option('--description <text>', 'what it is for; other agents see this')
    .option('--vendor <name>', 'who makes it')
    .option('--sends-per-hour <n>', 'its quota; 0 is receive-only', flagParser(wholeNumber(0)))
    .option('--toolsets <list>', `joined by commas, from: ${TOOLSETS.join(', ')}`, flagParser(toolsetList))
    .option('--guest', "it is someone else's assistant: it needs --talks-to, and has only mail");
  return addListOptions(command);
}

function parseProfile(
  options: Omit<AgentProfile, 'expires'> & ListOptions & { sendsPerHour?: number },
): AgentProfile {
  const { description, vendor, sendsPerHour, toolsets, guest } = options;
  return { description, vendor, sends_per_hour: sendsPerHour, toolsets, guest, ...parseListOptions(options) };
}

function agentTable(agents: ListedAgent[]): string {
  const isAnyRestricted = agents.some(({ talks_to, expires }) => talks_to ?? expires);
  const restrictions = <Cell>(...cells: Cell[]) => (isAnyRestricted ? cells : []);
  return formatTable(
    ['AGENT', 'STATE', 'SENDS/HOUR', 'TOOLSETS', ...restrictions('TALKS TO', 'EXPIRES'), 'ABOUT'],
    agents.map((agent) => [
      agent.guest ? `${agent.name} (guest)` : agent.name,
      agent.expired ? 'expired' : agent.disabled ? 'disabled' : 'enabled',
      agent.sends_per_hour,
      agent.toolsets.join(','),
      ...restrictions(agent.talks_to && (agent.talks_to.join(',') || 'nobody'), agent.expires),
      [agent.vendor, agent.description].filter(Boolean).join(': ') || undefined,
    ]),
  );
}
