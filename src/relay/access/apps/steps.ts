// The definition of an app, and the setup steps that several apps share. Steps are data: `agent connect`, the console
// and a guest's invitation each show them in their own way.

import { stringify } from 'yaml';
import type { Message } from '../../../platform/messages.ts';

export interface AppDefinition {
  id: string;
  aliases: string[];
  title: string;
  /** It calls from its vendor's cloud, so it needs public HTTPS. */
  hosted: boolean;
  /** Its OAuth redirect URIs; empty if it has no OAuth. A loopback URI matches any port. */
  redirects: string[];
  /** For an app that `waxbell setup` installs into: what is left to do then. */
  afterSetup?: Message;
  guide(target: ConnectionTarget): AppGuide;
}

export interface ConnectionTarget {
  agent: string;
  /** The MCP URL. */
  url: string;
}

export interface AppGuide {
  connect: Step[];
  /** The problem that owners most often meet with this app. */
  caveat: Step;
  wake: Step[];
  /** Says where to put the standing instruction. */
  instructionIntro: Message;
}

export type SecretKind = 'code' | 'key' | 'watchUrl';

/** With `paste`, `secret` or `bell`, the text leads up to it and has no full stop. */
export interface Step extends Message {
  /** What to paste into the app, a terminal or a file. */
  paste?: string;
  /** What to paste is made by the relay, and shown once. */
  secret?: SecretKind;
  /** The step adds a bell of this kind, from a URL and a credential that the app gave. */
  bell?: { kind: string; credential?: 'token' | 'secret' };
  /** It needs access to the relay, so a guest is not shown it. */
  ownerOnly?: true;
}

export const consentStep: Step = {
  en: 'On the consent page that opens, type this pairing code and choose Allow',
  th: 'ในหน้าขออนุญาตที่เปิดขึ้น ให้พิมพ์รหัสจับคู่นี้ แล้วกดอนุญาต',
  secret: 'code',
};

export const replaceKeyStep: Step = {
  en: 'Put the key in the place of KEY',
  th: 'ใส่คีย์แทนคำว่า KEY',
  secret: 'key',
};

export function serviceBellStep(kind: string, credential?: 'token' | 'secret'): Step {
  return { en: 'Add it as a bell, and test it', th: 'เพิ่มเป็นกระดิ่ง แล้วทดสอบ', bell: { kind, credential } };
}

/** A bell that runs a command can be set only in the file. */
export function commandBellStep({ agent }: ConnectionTarget, command: string[]): Step {
  const list = stringify(command, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 });
  // Unquoted, YAML would not read a name such as 007 or null as a string.
  const name = stringify(agent).trim();
  return {
    en: `Add this to \`config/waxbell.yaml\`, and try \`waxbell bell test ${agent}\``,
    th: `เพิ่มข้อความนี้ใน \`config/waxbell.yaml\` แล้วลองสั่ง \`waxbell bell test ${agent}\``,
    paste: `doorbells:\n  ${name}:\n    kind: command\n    command: ${list.trim()}`,
  };
}

export function prettyJson(value: object): string {
  return JSON.stringify(value, null, 2);
}
