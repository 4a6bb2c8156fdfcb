// Private keys in any armour, whole or cut short, with their line breaks kept, escaped or lost.

import type { RuleMatch } from '../../finding.ts';
import {
  anyOf,
  eachMatch,
  joinRegExp,
  lineBefore,
  matchAt,
  matchesAt,
  skipMatch,
  textBefore,
} from '../../text.ts';
import { isMasked } from '../values/placeholders.ts';
import { isRandom } from '../values/shapes.ts';

export const PRIVATE_KEY = 'secret/private-key';

const TITLE =
  /[A-Za-z\d -]{0,24}(?:PRIVATE KEY|SECRET KEY|NKEY SEED|Static key V1|tls-crypt-v2 \w{6} key)(?: BLOCK)?/
    .source;
const DASHES = /[-–—]{0,5}/.source;

/** What lies between the lines of a key that is quoted in JSON, code, YAML, a comment or a reply. */
const BREAK = /(?:[\s"'`,>#*]|\\{1,4}[nr]?|\+(?=\s)|\/\/ |<br ?\/?>){0,80}/y;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment|Subject|Hash|Charset): [^\n\\]{0,120}/y;
const LINE = /[A-Za-z\d+/=]+/y;
const FOOTER = joinRegExp('y', DASHES, ' ?END ', TITLE, ' ?', DASHES);
/** The short last line of a key stands alone, or before the footer. */
const LAST = /(?=$|[\r\n"'\\`]| ?-{2})|(?<==)/y;

const OPENING = joinRegExp(
  'g',
  anyOf(
    `(BEGIN ${TITLE} ?${DASHES}|Private-Lines: \\d{1,3})`,
    `(END ${TITLE} ?${DASHES})`,
    // Without armour: OpenSSH, and the DER of RSA, PKCS #8, Ed25519 and elliptic curves.
    /b3BlbnNzaC1rZXktdjE|MII[A-Za-z\d+/]{3}IBA(?:AKC|AKB|DANBg)|MC4CAQAwBQYDK2V|MHcCAQEE|MIGHAgEAMBMG|MIGkAgEBBD/,
  ),
);

export function findPrivateKeys(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(OPENING, text, ({ 0: opening, 1: armour, 2: footer, index }) => {
    if (footer) {
      const start = tailStart(text, index, hits.at(-1)?.end ?? 0);
      if (start !== undefined) hits.push({ kind: PRIVATE_KEY, start, end: index + footer.length });
      return undefined;
    }
    const dashes = armour ? (/[-–—]* ?$/.exec(textBefore(text, index, 6))?.[0].trimStart().length ?? 0) : 0;
    const logPrefix = zeroDigits(lineBefore(text, index - dashes, 120));
    const { end, hasBody } = bodyAt(text, armour ? index + opening.length : index, logPrefix);
    if (hasBody) hits.push({ kind: PRIVATE_KEY, start: index - dashes, end });
    return end;
  });
  return [...hits, ...findKeyParts(text)];
}

/** In a log, each line of a key starts with the same prefix except for its digits. Skips the line break and that prefix. */
function skipLogPrefix(text: string, lineEnd: number, logPrefix: string): number {
  const start = skipMatch(/\r?\n/y, text, lineEnd);
  const hasLogPrefix =
    start > lineEnd && zeroDigits(text.slice(start, start + logPrefix.length)) === logPrefix;
  return hasLogPrefix ? start + logPrefix.length : lineEnd;
}

function zeroDigits(text: string): string {
  return text.replace(/\d/g, '0');
}

function bodyAt(text: string, start: number, logPrefix: string): { end: number; hasBody: boolean } {
  let [end, length] = [start, 0];
  for (;;) {
    const position = skipMatch(BREAK, text, skipLogPrefix(text, end, logPrefix));
    if (matchesAt(FOOTER, text, position)) return { end: FOOTER.lastIndex, hasBody: length >= 32 };
    const header = length === 0 && matchAt(HEADER, text, position)?.[0];
    const line = header || matchAt(LINE, text, position)?.[0];
    const continues =
      line && (header || line.length >= 20 || (length > 0 && isLastLine(text, line, position)));
    if (!continues) return { end, hasBody: length >= 40 };
    if (!header && (length > 0 || (isRandom(line) && !isMasked(line)))) length += line.length;
    end = position + line.length;
  }
}

const LAST_BEFORE = /(?<=([A-Za-z\d+/=]{1,80})(?:[\s>]|\\[nr]){1,16}[-–—]{1,5} ?)/dy;
const LINE_BEFORE = /(?<=([A-Za-z\d+/]{20,80})(?:[\s>]|\\[nr]){1,16})/dy;

/** For a key with no BEGIN line: walks back from the footer, no further than `floor`, to where its body starts. */
function tailStart(text: string, footer: number, floor: number): number | undefined {
  let start = footer;
  for (
    let line = matchAt(LAST_BEFORE, text, start);
    line && start > floor;
    line = matchAt(LINE_BEFORE, text, start)
  )
    start = line.indices?.[1]?.[0] ?? floor;
  const lines = text.slice(start, footer);
  return lines.length >= 40 && isRandom(lines) && !isMasked(lines.slice(0, 64)) ? start : undefined;
}

function isLastLine(text: string, line: string, position: number): boolean {
  const end = position + line.length;
  const isPlainWord = /^[A-Z]?[a-z]+$/.test(line);
  return matchesAt(FOOTER, text, skipMatch(BREAK, text, end)) || (!isPlainWord && matchesAt(LAST, text, end));
}

/** The private numbers of a JSON Web Key, or of .NET's XML. */
const PART = /(?:["'](?:d|p|q|dp|dq|qi|k)["']: ?["']|<(?:D|P|Q|DP|DQ|InverseQ)>)([\w+/=-]{22}[\w+/=-]*)/g;

function findKeyParts(text: string): RuleMatch[] {
  if (!text.includes('kty') && !text.includes('KeyValue>')) return [];
  const hits: RuleMatch[] = [];
  eachMatch(PART, text, ({ 0: field, 1: value = '', index }) => {
    const end = index + field.length;
    if (isRandom(value) && !isMasked(value)) hits.push({ kind: PRIVATE_KEY, start: end - value.length, end });
  });
  return hits;
}
