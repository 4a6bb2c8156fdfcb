// The apps that call from their vendors' clouds.

import {
  type AppDefinition,
  commandBellStep,
  consentSteps,
  prettyJson,
  serviceBellStep,
  staticKeyStep,
  step,
} from './steps.ts';

export const chatgpt: AppDefinition = {
  id: 'chatgpt',
  aliases: [],
  title: 'ChatGPT',
  hosted: true,
  // It also uses /connector/oauth/ID on the same host, with an id that cannot be known beforehand.
  redirects: ['https://chatgpt.com/connector_platform_oauth_redirect'],
  guide: (details) => ({
    connect: [
      step(
        'At https://chatgpt.com/plugins choose the plus button, then "Add custom MCP server". ' +
          'Name it waxbell, choose OAuth, and give this as its Server URL',
        details.url,
      ),
      'Accept the warning, choose "Create as a plugin", and connect it.',
      ...consentSteps(details),
    ],
    caveat:
      'ChatGPT may ask before each tool that writes, such as `send_letter`, and a run that nobody watches ' +
      'then waits. If you cannot add a server, look for Developer mode in the settings, or ask the ' +
      "workspace's admin.",
    wake: [
      'ChatGPT wakes itself by subscribing to the event `mail.waiting`, with nothing to set on the relay. ' +
        'That takes a Work chat: on the web, or in the desktop app with Cloud selected. ' +
        'A workspace agent can have a `chatgpt-agent` bell instead.',
    ],
    instructionIntro:
      'In a Work chat, ask it to watch the `mail.waiting` event of waxbell, and add this standing instruction',
  }),
};

export const grok: AppDefinition = {
  id: 'grok',
  aliases: ['grok.com'],
  title: 'grok.com',
  hosted: true,
  redirects: ['https://grok.com/connectors-oauth-exchange-code/'],
  guide: (details) => ({
    connect: [
      step(
        'At https://grok.com/connectors choose "New Connector", then "Custom", and give this URL',
        details.url,
      ),
      ...consentSteps(details),
    ],
    caveat:
      'grok.com takes no static key. Leave any client id and secret empty; if it insists on them, ' +
      '`waxbell client add --client grok` makes a pair.',
    wake: [
      'To wake it, create an automation in Grok, add a Webhook trigger, and save. ' +
        'Copy the endpoint URL and the signing secret, which is shown once.',
      serviceBellStep(details, 'grok-automation', 'secret'),
    ],
    instructionIntro: 'Give the automation this standing instruction',
  }),
};

export const grokBot: AppDefinition = {
  id: 'grok-bot',
  aliases: [],
  title: 'Grok Bot',
  hosted: true,
  redirects: [
    'https://www.cursor.com/bot/mcp/oauth/callback',
    'https://www.cursor.com/agents/mcp/oauth/callback',
  ],
  guide: (details) => ({
    connect: [
      step(
        'In Grok Bot, add a custom MCP server named waxbell, with this URL and no key, and sign in to it',
        details.url,
      ),
      ...consentSteps(details),
    ],
    caveat:
      `All the bots of one account share credentials, so each of them can read and send as ${details.agent}. ` +
      "The consent page names www.cursor.com, because Grok Bot signs in through Cursor's servers.",
    wake: [
      'To wake it, ask the bot in chat for a routine that a webhook starts. ' +
        "Click the bot's name, choose Tasks, and open the routine: Webhook shows its URL, and the key that is your token.",
      serviceBellStep(details, 'grok-bot', 'token'),
    ],
    instructionIntro: 'Give the routine this standing instruction',
  }),
};

export const muse: AppDefinition = {
  id: 'muse',
  aliases: [],
  title: 'Muse',
  hosted: true,
  redirects: ['https://agent.meta.ai/api/hatch/oauth/callback'],
  guide: (details) => ({
    connect: [
      step(
        'Say to Muse',
        `Create a custom connector named waxbell for the MCP server at ${details.url}`,
        'It takes an API key as a Bearer token. Ask me for the key in your secure prompt.',
      ),
      staticKeyStep(details, 'Type the key into that prompt, never into the chat'),
      ...consentSteps(
        details,
        'Only if Muse signs in by OAuth instead, type this pairing code on the consent page and choose Allow. ' +
          'If it wants a client id and secret, `waxbell client add --client muse` makes them',
      ),
    ],
    caveat:
      "The connector's tools start unpermitted: allow all five in Muse, or it cannot check mail on its own. " +
      'It also acts on no letter until you say that it may.',
    wake: [
      step(
        'Nothing can ring Muse, but a hook can watch for mail at no cost in model runs. ' +
          'Make a watch URL, which tells only whether mail waits',
        `waxbell key watch ${details.agent}`,
      ),
      'Give Muse the script `examples/muse-hook.sh`, and ask it to run that as a hook every minute, ' +
        'with `WAXBELL_WATCH_URL` set to the watch URL.',
    ],
    instructionIntro: 'Give the hook this standing instruction',
  }),
};

export const claude: AppDefinition = {
  id: 'claude',
  aliases: ['claude.ai', 'claude-ai'],
  title: 'Claude.ai',
  hosted: true,
  redirects: ['https://claude.ai/api/mcp/auth_callback'],
  guide: (details) => ({
    connect: [
      step(
        'At https://claude.ai open Customize, then Connectors, and choose "Add custom connector". ' +
          'Name it waxbell, give this URL, and connect it',
        details.url,
      ),
      ...consentSteps(details),
    ],
    caveat:
      'A Free plan has room for one custom connector. On Team and Enterprise, an owner must add it first. ' +
      "The desktop app too calls a connector from Anthropic's cloud.",
    wake: [
      'A chat cannot be woken, but on a paid plan a routine can. Create one at https://claude.ai/code/routines ' +
        'with waxbell as its only connector, since it uses every tool without asking. ' +
        'Add an API trigger, copy its URL, and choose "Generate token".',
      serviceBellStep(details, 'claude-routine', 'token'),
    ],
    instructionIntro:
      "A ring alone does not make it check mail, so save this standing instruction as the routine's prompt",
  }),
};

export const xaiApi: AppDefinition = {
  id: 'xai-api',
  aliases: ['xai'],
  title: 'xAI API',
  hosted: true,
  redirects: [],
  guide: (details) => ({
    connect: [
      step(
        'Add this to the `tools` of each request to the Responses API',
        prettyJson({
          type: 'mcp',
          server_label: 'waxbell',
          server_url: details.url,
          authorization: 'Bearer KEY',
        }),
      ),
      staticKeyStep(details, 'Put the key in the place of KEY'),
    ],
    caveat:
      'xAI does not support `require_approval`, so the model sends letters without asking. ' +
      'To hold it back, leave `send_letter` out of a list of `allowed_tools`.',
    wake: [
      'The model runs only when it is called. To wake it, write a script that makes one such request, ' +
        "and save it in the relay's home as `check-mail`, executable.",
      commandBellStep(details, ['./check-mail']),
    ],
    instructionIntro: "Send this standing instruction as the request's `input`",
  }),
};
