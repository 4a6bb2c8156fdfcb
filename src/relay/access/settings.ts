// The `gate` and `secret_values` settings. The mail feature reads most of them, but access needs the default quota and
// request limit in `gate`, and may not import from mail.

import { decimal, listOf, mapping, oneOf, text, wholeNumber } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';
import { isWellFormedException } from '../../scan/owner/exceptions.ts';
import { LinearPattern } from '../../scan/owner/pattern.ts';
import { PatternError } from '../../scan/owner/pattern-syntax.ts';
import { KINDS, NEVER_IGNORED } from '../../scan/rules.ts';

export const DEFAULT_SENDS_PER_HOUR = 20;

/** *.corp.example.com and .corp.example.com mean the same as corp.example.com. */
const domain = text
  .trim()
  .overwrite((written) => written.replace(/^\*?\.|\.$/g, ''))
  .regex(/^[\w-]+(?:\.[\w-]+)*$/, 'must be a domain name in ASCII, such as corp.example.com');

const pattern = mapping({
  name: text
    .trim()
    .toLowerCase()
    .regex(/^[a-z\d-]{1,40}$/, 'must be up to 40 letters, digits and hyphens')
    .describe('A match is reported as `secret/NAME`.'),
  pattern: text
    .superRefine((source, context) => {
      try {
        new LinearPattern(source);
      } catch (error) {
        if (!(error instanceof PatternError)) throw error;
        context.addIssue({ code: 'custom', message: error.message });
      }
    })
    .describe('A regular expression for more to refuse.'),
});

const exception = text
  .trim()
  .refine(isWellFormedException, 'must be a value, a name, *.domain, or a range such as 10.4.0.0/16');

const ignoredKind = text
  .trim()
  .toLowerCase()
  .refine((kind) => KINDS.has(kind), 'is not a kind that waxbell scan reports, such as address/ipv4')
  .refine((kind) => !NEVER_IGNORED.includes(kind), 'is a kind that cannot be ignored');

const fileType = text
  .trim()
  .toLowerCase()
  .regex(
    /^[a-z]+\/(?:\*|[\w.+-]+)$/,
    'must be a file type as a refusal names it, such as video/mp4 or audio/*',
  );

export const gateSettings = sectionSetting(
  'gate',
  mapping({
    sends_per_hour: wholeNumber(0)
      .default(DEFAULT_SENDS_PER_HOUR)
      .describe('The quota of an agent that has none of its own.'),
    requests_per_minute: wholeNumber(0)
      .default(600)
      .describe('Tool calls per key. `0` turns all flood limits off.'),
    thread_letters_per_day: wholeNumber(0)
      .default(30)
      .describe(
        "Past this many in 24 hours, a thread's letters ring no bell, unless they are from or to the owner. `0` is no limit.",
      ),
    max_unread_mb: decimal(0.001, 1_000_000_000)
      .default(256)
      .describe('MiB of unread subjects and bodies per box. Past it, letters get `box_full`.'),
    on_leak: oneOf(['sender_chooses', 'refuse', 'redact'])
      .default('sender_chooses')
      .describe(
        '`sender_chooses` refuses a leak unless the sender asks to redact. The others leave it no choice.',
      ),
    internal_domains: listOf(domain).describe(
      'Domains that, with every name under them, count as internal addresses.',
    ),
    patterns: listOf(pattern),
    exceptions: listOf(exception).describe(
      'What the scanner lets through: an exact value, a host name, `*.domain`, an address or a CIDR range.',
    ),
    ignored_kinds: listOf(ignoredKind).describe('Kinds of finding to let through, such as `address/ipv6`.'),
    allow_unscanned: listOf(fileType).describe(
      'Types of file, such as `video/mp4` or `audio/*`, that may travel when the gate cannot read them. They are marked `scanned: false`.',
    ),
  }).prefault({ internal_domains: [], patterns: [], exceptions: [], ignored_kinds: [], allow_unscanned: [] }),
);

/** A shorter value would occur in ordinary text. */
export const MIN_SECRET_LENGTH = 8;

/** Not part of `gate`, which every command reads: only `serve` then needs the environment variables named here. */
export const secretValuesSetting = sectionSetting(
  'secret_values',
  listOf(text.trim().min(MIN_SECRET_LENGTH, `must have at least ${MIN_SECRET_LENGTH} characters`)).describe(
    'Exact values, of 8 characters or more, that no letter may hold. Write each as a variable.',
  ),
);

export const settings = [gateSettings, secretValuesSetting];
