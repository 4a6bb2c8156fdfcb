// What is known of an app, and the steps that several apps share.
// A step is one line of prose. Any further lines are there to be pasted.

import { stringify } from 'yaml';

export interface AppDefinition {
  id: string;
  aliases: string[];
  title: string;
  /** It calls from its vendor's cloud, so it needs public HTTPS. */
  hosted: boolean;
  /** Its OAuth redirect URIs; none if it has no OAuth. The port of a loopback one does not count. */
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
  instructionLead: string;
}

export function step(prose: string, ...pasted: string[]): string {
  return [`${prose}:`, ...pasted].join('\n');
}

/** None if the app has no OAuth. */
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

/** A service's bell. Its URL and credential stay out of the settings file, which is often shared. */
export function serviceBellStep(
  { agent }: ConnectionDetails,
  kind: string,
  credential?: 'token' | 'secret',
): string {
  const fields = credential ? ['url', credential] : ['url'];
  const variable = (field: string) => `BELL_${agent}_${field}`.toUpperCase().replaceAll('-', '_');
  return step(
    `Set \`${fields.map(variable).join('` and `')}\` in \`.env\`. ${addBell(agent)}`,
    ...doorbellYaml(agent, kind, ...fields.map((field) => `${field}: \${${variable(field)}}`)),
  );
}

export function commandBellStep({ agent }: ConnectionDetails, command: string[]): string {
  const list = stringify(command, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 });
  return step(addBell(agent), ...doorbellYaml(agent, 'command', `command: ${list.trim()}`));
}

function addBell(agent: string): string {
  return `Add this to \`config/waxbell.yaml\`, restart the relay, and try \`waxbell bell test ${agent}\``;
}

function doorbellYaml(agent: string, kind: string, ...settings: string[]): string[] {
  // Bare, a name such as 007 or null would not be read as text.
  const name = stringify(agent).trim();
  return ['doorbells:', `  ${name}:`, ...[`kind: ${kind}`, ...settings].map((line) => `    ${line}`)];
}

export function prettyJson(value: object): string {
  return JSON.stringify(value, null, 2);
}
