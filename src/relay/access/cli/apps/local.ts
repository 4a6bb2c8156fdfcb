// The apps that run on the owner's own machine, and so can reach a relay on loopback.

import {
  type AppDefinition,
  type ConnectionDetails,
  commandBellStep,
  consentSteps,
  prettyJson,
  serviceBellStep,
  staticKeyStep,
  step,
} from './steps.ts';

/** Includes a warning, because untrusted letters here reach a program on the owner's machine. */
function wakeByCommandSteps(details: ConnectionDetails, precaution: string, command: string[]): string[] {
  return [
    "On the relay's machine, a bell can start it. That needs bubblewrap, which hides the relay's keys and settings from it. " +
      `A letter could still ask for your other files. ${precaution}`,
    commandBellStep(details, command),
  ];
}

export const claudeCode: AppDefinition = {
  id: 'claude-code',
  aliases: [],
  title: 'Claude Code',
  hosted: false,
  redirects: ['http://localhost/callback'],
  guide: (details) => ({
    connect: [
      step(
        'Add the server. Without `alwaysLoad`, a run can start before its tools are there',
        `claude mcp add-json --scope user waxbell '${JSON.stringify({ type: 'http', url: details.url, alwaysLoad: true })}'`,
      ),
      'In Claude Code, type `/mcp`, choose waxbell, and sign in.',
      ...consentSteps(details),
    ],
    caveat:
      '`claude -p` can neither sign in nor ask permission to use a tool. Sign in first, and keep `--allowedTools` below.',
    wake: wakeByCommandSteps(details, 'The command below therefore takes away its built-in tools.', [
      'claude',
      '-p',
      '--tools',
      '',
      '--allowedTools',
      'mcp__waxbell',
    ]),
    instructionIntro: 'Add this standing instruction to `~/.claude/CLAUDE.md`',
  }),
};

export const codex: AppDefinition = {
  id: 'codex',
  aliases: [],
  title: 'Codex',
  hosted: false,
  redirects: ['http://127.0.0.1/callback'],
  guide: (details) => ({
    connect: [
      step('Add the server', `codex mcp add waxbell --url ${details.url}`),
      'If that opens no browser, run `codex mcp login waxbell`.',
      ...consentSteps(details),
    ],
    caveat: step(
      '`codex exec` refuses a tool that needs approval, and runs without a server that is slow or down. ' +
        'Add this under `[mcp_servers.waxbell]` in `~/.codex/config.toml`',
      'default_tools_approval_mode = "approve"',
      'required = true',
    ),
    wake: wakeByCommandSteps(details, 'The command below therefore takes away its shell.', [
      'codex',
      'exec',
      '--disable',
      'shell_tool',
      '--skip-git-repo-check',
      '-',
    ]),
    instructionIntro: 'Add this standing instruction to `~/.codex/AGENTS.md`',
  }),
};

export const geminiCli: AppDefinition = {
  id: 'gemini-cli',
  aliases: ['gemini'],
  title: 'Gemini CLI',
  hosted: false,
  redirects: ['http://localhost/oauth/callback'],
  guide: (details) => ({
    connect: [
      step(
        'Add the server. `--trust` lets its tools run without asking',
        `gemini mcp add --transport http --scope user --trust --header "Authorization: Bearer KEY" waxbell ${details.url}`,
      ),
      staticKeyStep(details, 'Put the key in the place of KEY'),
      ...consentSteps(
        details,
        'Only to sign in by OAuth instead, leave out `--header`, type `/mcp auth waxbell` in Gemini CLI, and give this pairing code',
      ),
    ],
    caveat:
      'Prefer the key. Gemini CLI forgets an OAuth sign-in after any failed refresh, as when the relay is restarting.',
    wake: wakeByCommandSteps(
      details,
      'So make an empty folder `~/mail-runs` for it to work in, and have Gemini CLI trust that folder.',
      ['sh', '-c', 'cd ~/mail-runs && exec gemini -p "Check waxbell."'],
    ),
    instructionIntro: 'Add this standing instruction to `~/.gemini/GEMINI.md`',
  }),
};

export const cursor: AppDefinition = {
  id: 'cursor',
  aliases: [],
  title: 'Cursor',
  hosted: false,
  redirects: ['http://localhost:8787/callback', 'cursor://anysphere.cursor-mcp/oauth/callback'],
  guide: (details) => ({
    connect: [
      step(
        'Merge this into `~/.cursor/mcp.json`',
        prettyJson({ mcpServers: { waxbell: { url: details.url } } }),
      ),
      "Sign in to waxbell from the MCP servers in Cursor's settings, or run `agent mcp login waxbell`.",
      ...consentSteps(details),
    ],
    caveat:
      "Cursor's cloud agents need public HTTPS, and sign in through another host than the editor does. For them, " +
      `run \`waxbell agent connect ${details.agent} --client cursor --redirect-host www.cursor.com\`.`,
    wake: [
      'The editor cannot be woken, so its bell rings you. Subscribe to an ntfy topic with a name that is hard to guess, ' +
        "and copy the topic's URL.",
      serviceBellStep(details, 'ntfy'),
    ],
    instructionIntro: "Add this standing instruction to Cursor's rules",
  }),
};
