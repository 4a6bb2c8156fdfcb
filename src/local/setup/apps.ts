// What `setup` gives each app. Claude Code and Gemini CLI load a folder that is wholly waxbell's, so none of their
// settings is edited. The Claude Code plugin is the one in plugin/, with this installation's command in it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../platform/errors.ts';
import type { CommandLine } from '../../platform/spawn.ts';
import { VERSION } from '../../platform/version.ts';
import { ATTACH_TOOL } from '../mcp/ringing.ts';
import { type AppFile, ownFile } from './changes.ts';
import { formatJson, jsonEntry, listItem } from './json-file.ts';
import { shellLine } from './program.ts';
import { tomlTable } from './toml-file.ts';

const SKILL = 'skills/waxbell/SKILL.md';
const HEARS_AFTER_TURNS = 'It hears of mail at the end of each turn, and not while it is idle.';

export const CLAUDE_WAKES = ['monitor', 'channel', 'hook'] as const;

export interface SetupContext {
  env: NodeJS.ProcessEnv;
  home: string;
  /** How the app starts waxbell. */
  program: CommandLine;
  wake?: (typeof CLAUDE_WAKES)[number];
}

export interface AppSetup {
  /** The app's own folders, which a removal leaves. */
  roots: string[];
  files: AppFile[];
  /** What the user does next. */
  next: string;
}

export const APP_SETUPS = { 'claude-code': claudeCode, codex, 'gemini-cli': geminiCli, cursor };

/** It is given one way of ringing, and any other that it had is taken away. */
function claudeCode({ env, home, program, wake = 'monitor' }: SetupContext): AppSetup {
  const root = env.CLAUDE_CONFIG_DIR || join(home, '.claude');
  const file = (path: string, holds: string, text: string | false) =>
    ownFile(join(root, 'skills', 'waxbell', path), holds, text || undefined);
  const { waxbell } = JSON.parse(pluginFile('.mcp.json')).mcpServers;
  const server = {
    ...waxbell,
    ...stdioServer(program, ...waxbell.args, ...(wake === 'channel' ? ['--channel'] : [])),
  };
  const [monitor] = JSON.parse(pluginFile('monitors/monitors.json'));
  const command = monitor.command.replace('waxbell', () => shellLine(program));
  const hooks = { Stop: [commandHook(program, 'claude-code')] };
  return {
    roots: [root],
    files: [
      file('.claude-plugin/plugin.json', 'the plugin', pluginFile('.claude-plugin/plugin.json')),
      file('.mcp.json', 'the MCP server', formatJson({ mcpServers: { waxbell: server } })),
      file(
        'monitors/monitors.json',
        'the watch',
        wake === 'monitor' && formatJson([{ ...monitor, command }]),
      ),
      file(
        'hooks/hooks.json',
        'the check for mail after each turn',
        wake === 'hook' && formatJson({ hooks }),
      ),
      file(SKILL, 'the skill', pluginFile(SKILL)),
    ],
    next: {
      monitor: 'Start a new session of Claude Code.',
      channel:
        'Always start Claude Code with: claude --dangerously-load-development-channels plugin:waxbell@skills-dir',
      hook: `Start a new session of Claude Code. ${HEARS_AFTER_TURNS}`,
    }[wake],
  };
}

function codex({ env, home, program }: SetupContext): AppSetup {
  const [root, shared] = [env.CODEX_HOME || join(home, '.codex'), join(home, '.agents')];
  const hooksFile = join(root, 'hooks.json');
  const attach = { hooks: [{ type: 'mcp_tool', server: 'waxbell', tool: ATTACH_TOOL }] };
  return {
    roots: [root, shared],
    files: [
      tomlTable({
        path: join(root, 'config.toml'),
        holds: 'the MCP server, which also runs the watch',
        table: 'mcp_servers.waxbell',
        // Codex passes a server few variables, and starts a turn without one that is not required.
        values: {
          ...stdioServer(program, 'mcp', '--app', 'codex'),
          env_vars: ['CODEX_HOME', 'WAXBELL_PROFILE'],
          required: true,
        },
        isOurs: (text) => /--app["'],\s*["']codex/.test(text),
      }),
      jsonEntry({
        path: hooksFile,
        holds: 'the hook that tells the watch which thread is open',
        at: ['hooks', 'SessionStart'],
        ...listItem(hooksFile, attach, (json) => json.includes(`"tool":"${ATTACH_TOOL}"`)),
      }),
      portableSkill(shared),
    ],
    next: 'Start a new session of Codex, type /hooks, and trust the hook of waxbell.',
  };
}

function geminiCli({ env, home, program }: SetupContext): AppSetup {
  const root = join(env.GEMINI_CLI_HOME || home, '.gemini');
  const folder = join(root, 'extensions', 'waxbell');
  const server = stdioServer(program, 'mcp', '--app', 'gemini-cli', '--folder', `\${workspacePath}`);
  const manifest = { name: 'waxbell', version: VERSION, mcpServers: { waxbell: server } };
  const hooks = { AfterAgent: [commandHook(program, 'gemini-cli')] };
  return {
    roots: [root],
    files: [
      ownFile(
        join(folder, 'gemini-extension.json'),
        'the extension and its MCP server',
        formatJson(manifest),
      ),
      ownFile(
        join(folder, 'hooks', 'hooks.json'),
        'the check for mail after each turn',
        formatJson({ hooks }),
      ),
      portableSkill(folder),
    ],
    next: `Start a new session of Gemini CLI. ${HEARS_AFTER_TURNS}`,
  };
}

function cursor({ home, program }: SetupContext): AppSetup {
  const root = join(home, '.cursor');
  const [serversFile, hooksFile] = [join(root, 'mcp.json'), join(root, 'hooks.json')];
  const server = stdioServer(program, 'mcp', '--app', 'cursor', '--folder', `\${workspaceFolder}`);
  const isOurServer = (value: unknown) => JSON.stringify(value ?? null).includes('"--app","cursor"');
  const hook = { command: shellLine([...program, 'hook', 'cursor']) };
  return {
    roots: [root],
    files: [
      jsonEntry({
        path: serversFile,
        holds: 'the MCP server',
        at: ['mcpServers', 'waxbell'],
        install(value) {
          if (value === undefined || isOurServer(value))
            return { ...(value as object), type: 'stdio', ...server };
          throw new UsageError(
            `${serversFile} already has another server named waxbell. Remove that first. Nothing was changed.`,
          );
        },
        remove: (value) => (isOurServer(value) ? undefined : value),
      }),
      jsonEntry({
        path: hooksFile,
        holds: 'the check for mail after each turn',
        at: ['hooks', 'stop'],
        blank: { version: 1 },
        ...listItem(hooksFile, hook, (json) => /(?:main\.js'?|waxbell) hook cursor"/.test(json)),
      }),
      portableSkill(root),
    ],
    next: `Restart Cursor. ${HEARS_AFTER_TURNS}`,
  };
}

function stdioServer([command, ...first]: CommandLine, ...args: string[]) {
  return { command, args: [...first, ...args] };
}

function commandHook(program: CommandLine, app: string) {
  return { hooks: [{ type: 'command', command: shellLine([...program, 'hook', app]) }] };
}

/** Without the line that names Claude Code's tools. */
function portableSkill(folder: string): AppFile {
  return ownFile(join(folder, SKILL), 'the skill', pluginFile(SKILL).replace(/^allowed-tools:.*\r?\n/m, ''));
}

function pluginFile(path: string): string {
  return readFileSync(new URL(`../../../plugin/${path}`, import.meta.url), 'utf8');
}
