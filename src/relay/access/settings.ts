// The rules that every agent is held to, and the rights in which one may differ.

import { decimal, listOf, mapping, oneOf, text, wholeNumber } from '../../platform/config/schema.ts';
import { type Settings, sectionSetting } from '../../platform/config/settings.ts';
import type { Tables } from '../../platform/store/store.ts';
import { isException } from '../../scan/owner/exceptions.ts';
import { LinearPattern } from '../../scan/owner/pattern.ts';
import { PatternError } from '../../scan/owner/pattern-syntax.ts';
import { KINDS, NEVER_IGNORED } from '../../scan/rules.ts';

export const TOOLSETS = ['mail', 'board', 'council', 'worker', 'verifier'] as const;

export interface AgentRights {
  sends_per_hour: number;
  toolsets: string[];
}

export const DEFAULT_RIGHTS: AgentRights = { sends_per_hour: 20, toolsets: ['mail'] };

/** *.corp.example.com and .corp.example.com mean the same as corp.example.com. */
const domain = text
  .trim()
  .overwrite((written) => written.replace(/^\*?\.|\.$/g, ''))
  .regex(/^[\w-]+(?:\.[\w-]+)*$/, 'must be a domain name in ASCII, such as corp.example.com');

const pattern = mapping({
  name: text
    .trim()
    .toLowerCase()
    .regex(/^[a-z\d-]{1,40}$/, 'must be up to 40 letters, digits and hyphens'),
  pattern: text.superRefine((source, context) => {
    try {
      new LinearPattern(source);
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      context.addIssue({ code: 'custom', message: error.message });
    }
  }),
});

const exception = text
  .trim()
  .refine(isException, 'must be a value, a name, *.domain, or a range such as 10.4.0.0/16');

const ignoredKind = text
  .trim()
  .toLowerCase()
  .refine((kind) => KINDS.has(kind), 'is not a kind that waxbell scan reports, such as address/ipv4')
  .refine((kind) => !NEVER_IGNORED.includes(kind), 'is a kind that cannot be ignored');

export const gateSettings = sectionSetting(
  'gate',
  mapping({
    sends_per_hour: wholeNumber(0).default(DEFAULT_RIGHTS.sends_per_hour),
    requests_per_minute: wholeNumber(0).default(600),
    thread_letters_per_day: wholeNumber(0).default(30),
    max_unread_mb: decimal(0.001, 1_000_000_000).default(256),
    on_leak: oneOf(['sender_chooses', 'refuse', 'redact']).default('sender_chooses'),
    internal_domains: listOf(domain),
    patterns: listOf(pattern),
    exceptions: listOf(exception),
    ignored_kinds: listOf(ignoredKind),
  }).prefault({ internal_domains: [], patterns: [], exceptions: [], ignored_kinds: [] }),
);

/** A shorter value would turn up in ordinary text. */
export const MIN_SECRET_LENGTH = 8;

/** Apart from `gate`, which every command reads, so that only `serve` needs these variables. */
export const secretValuesSetting = sectionSetting(
  'secret_values',
  listOf(text.trim().min(MIN_SECRET_LENGTH, `must have at least ${MIN_SECRET_LENGTH} characters`)),
);

export function agentRights(
  agent: Pick<Tables['agents'], 'sends_per_hour' | 'toolsets'>,
  settings: Settings,
): AgentRights {
  return {
    sends_per_hour: agent.sends_per_hour ?? settings.get(gateSettings).sends_per_hour,
    toolsets: agent.toolsets.split(','),
  };
}

/** Each way in which `rights` go beyond `allowed`, in words and as the rights that would cover it. */
export function findExcessRights(
  rights: AgentRights,
  allowed: AgentRights,
): { words: string; cover: Partial<AgentRights> }[] {
  const { sends_per_hour, toolsets } = rights;
  const extra = toolsets.filter((toolset) => !allowed.toolsets.includes(toolset));
  const quota = {
    words: `may send ${sends_per_hour} letters an hour, not ${allowed.sends_per_hour}`,
    cover: { sends_per_hour },
  };
  const tools = {
    words: `also has the toolset${extra.length > 1 ? 's' : ''} ${extra.join(', ')}`,
    cover: { toolsets: [...allowed.toolsets, ...extra] },
  };
  return [...(sends_per_hour > allowed.sends_per_hour ? [quota] : []), ...(extra.length > 0 ? [tools] : [])];
}

export const settings = [gateSettings, secretValuesSetting];
