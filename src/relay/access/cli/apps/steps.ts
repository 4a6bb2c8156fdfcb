// The definition of an app, and the setup steps that several apps share. A step is a string: its first line is prose,
// and any further lines are for the owner to paste.

import { stringify } from 'yaml';

export interface AppDefinition {
  id: string;
  aliases: string[];
  title: string;
  /** It calls from its vendor's cloud, so it needs public HTTPS. */
  hosted: boolean;
  /** Its OAuth redirect URIs; empty if it has no OAuth. A loopback URI matches any port. */
  redirects: string[];
  guide(details: ConnectionDetails): AppGuide;
}

export interface ConnectionDetails {
  agent: string;
  /** The MCP URL. */
  url: string;
  /** A pairing code, unless the app has no OAuth. */
  code?: string;
  /** A key can be shown only when it has just been made. */
  key?: string;
}

export interface AppGuide {
  connect: string[];
  /** The problem that owners most often meet with this app. */
  caveat: string;
  wake: string[];
  /** The sentence before the standing instruction, which says where to put it. */
  instructionIntro: string;
}

export function step(prose: string, ...pasted: string[]): string {
  return [`${prose}:`, ...pasted].join('\n');
}

/** The step for typing the pairing code. Empty if the app has no OAuth. */
export function consentSteps(
  { code }: ConnectionDetails,
  prose = 'On the consent page that opens, type this pairing code and choose Allow',
): string[] {
  return code ? [step(prose, code)] : [];
}

/** `use` says where the key goes. */
export function staticKeyStep({ agent, key }: ConnectionDetails, use: string): string {
  return key
    ? step(`${use}. The key is shown only this once`, key)
    : step(`${use}. This command makes a key, and shows it once`, `waxbell key add ${agent}`);
}

/**
 * The step for adding a bell that calls a service. Its URL and credential go in `.env`, since the settings file is
 * often shared.
 */
export function serviceBellStep(
  { agent }: ConnectionDetails,
  kind: string,
  credential?: 'token' | 'secret',
): string {
  const fields = credential ? ['url', credential] : ['url'];
  const variable = (field: string) => `BELL_${agent}_${field}`.toUpperCase().replaceAll('-', '_');
  return step(
    `Set \`${fields.map(variable).join('` and `')}\` in \`.env\`. ${addBellProse(agent)}`,
    ...doorbellYaml(agent, kind, ...fields.map((field) => `${field}: \${${variable(field)}}`)),
  );
}

export function commandBellStep({ agent }: ConnectionDetails, command: string[]): string {
  const list = stringify(command, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 });
  return step(addBellProse(agent), ...doorbellYaml(agent, 'command', `command: ${list.trim()}`));
}

function addBellProse(agent: string): string {
  return `Add this to \`config/waxbell.yaml\`, restart the relay, and try \`waxbell bell test ${agent}\``;
}

function doorbellYaml(agent: string, kind: string, ...settings: string[]): string[] {
  // Unquoted, YAML would not read a name such as 007 or null as a string.
  const name = stringify(agent).trim();
  return ['doorbells:', `  ${name}:`, ...[`kind: ${kind}`, ...settings].map((line) => `    ${line}`)];
}

export function prettyJson(value: object): string {
  return JSON.stringify(value, null, 2);
}
