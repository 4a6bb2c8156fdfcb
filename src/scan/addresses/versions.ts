// Tells a version or a section number, such as 10.2.0.4, from the address that is written the same way.

import type { Span } from '../finding.ts';
import { anyOf, joinRegExp, lineBefore, matchesAt, textBefore } from '../text.ts';

const CALLED_VERSION = anyOf(
  /(?:version|\bver|\bv|\brev|revision|\brelease(?: notes for)?|changelog for|\.so|\bbuild|firmware|\bfw|hotfix|driver|\bsdk|\btag)s?/,
  /\b(?:section|clause|chapter|paragraph|article|item|table|figure|requirement|step|annex|appendix|oid|wbs)s?|§/,
  /เวอร์ชั่?น|เวอชั่?น|รุ่น|เฟิร์มแวร์|ไดรเวอร์|บิลด์|ข้อ|มาตรา|หมวด/,
);
/** Products whose versions have four parts and have started with 10. */
const PRODUCT =
  /\b(?:windows(?: server)?|macos|os x|ios|android|oracle(?: database)?|weblogic|db2|tensorrt|cuda|cudnn|chrome|firefox|safari|edge|powershell|flash player|informatica|sonarqube)|\.net/;

const LABELLED = joinRegExp(
  'iy',
  `(?<=${CALLED_VERSION}`,
  /(?: (?:is|was|now|number|no)|(?<=version) to)?(?:ที่|ล่าสุด|ใหม่|คือ|เป็น|[\s.:="'`*(>]){0,8}/,
  // The second of two: versions 10.1.0.1 and 10.2.0.1
  /(?:[\d.]{5,15}(?:,| and| or| to| through| ?[-–→]| ->) ?){0,3}/,
  ')',
);
/** "Patch" is also a verb that takes a host, so it marks a version only where it is clearly a noun. */
const PATCH =
  /(?<=(?:\b(?:the|in|with|of|latest|security|oracle|appl(?:y|ied)|install(?:ed)?) patch(?:es)?|(?:ติดตั้ง|ลง|ออก)แพตช์|\bpatch(?::| (?:level|set)(?: is|:)?)) ?)|(?<=\bpatch )[\d.]+ (?:is|was|has|fixes|adds|breaks)\b/iy;
const AFTER_PRODUCT = joinRegExp('iy', `(?<=${anyOf(PRODUCT)} )`);
/** A requirement, a user agent, or a part of a file's name. */
const PINNED =
  /(?<=[a-z\d](?:==|~=|>=|<=)|[ "'][~^]|\b[A-Z][A-Za-z]{2,20}\/)|(?<=[A-Za-z][_-])[\d.]{7,15}(?:\.(?:jar|zip|tar|tgz|exe|msi|dll|deb|rpm|whl|nupkg|dmg|apk|bin)\b|[_-](?:x64|x86|amd64|arm64|linux|win))/y;
const SUFFIX =
  /[-+.]?(?:alpha|beta|rc|pre|dev|node|snapshot|final|release|build|lts|ga|hotfix|\d*ubuntu)(?![a-z])|\+\w| \((?:build|beta|stable|latest)| (?:release|changelog|was released|is out)\b/iy;

const CHANGE =
  /\b(?:upgrad|downgrad|bump|updat|patch|roll(?:ed)? ?back|releas|shipp|install|fixed in)|อั[ปพ]เ(?:ดต|ดท|กรด)/i;
const TO_OR_FROM = /(?<=(?:\b(?:to|from|in|shipped|released|installed)|→|->|เป็น|จาก)[ \t`*]{0,16}|\w-)/iy;
const NETWORK =
  /\b(?:ip|address|host|server|dns|gateway|route|router|proxy|record|point|subnet|node|box|machine|vm|ssh|connect|endpoint|upstream|config|firewall|\w+list|deploy|nas|db|database|target|url|out to|push|cop[yi]|upload|sent|send)|ไอพี|เครื่อง|เซิร์ฟเวอร์|ที่อยู่/i;

/** The first three parts are below 30, as in nearly every version and in only some addresses. */
const SMALL_PARTS = /(?:0?[0-2]?\d\.){3}/y;

export function isVersion(text: string, { start, end }: Span): boolean {
  // No product has a version 172 or 192. A port or a prefix length marks an address.
  if (!text.startsWith('10.', start) || matchesAt(/[:/]\d/y, text, end)) return false;
  if (
    matchesAt(LABELLED, text, start) ||
    matchesAt(PATCH, text, start) ||
    matchesAt(PINNED, text, start) ||
    matchesAt(SUFFIX, text, end)
  )
    return true;
  if (!matchesAt(SMALL_PARTS, text, start)) return false;
  if (matchesAt(AFTER_PRODUCT, text, start) || isUnderVersionHeading(text, start)) return true;
  const lead = matchesAt(TO_OR_FROM, text, start) ? lineBefore(text, start, 80) : '';
  return CHANGE.test(lead) && !NETWORK.test(lead);
}

const DIVIDER = /[\t,;|]/;
const VERSION_HEADING = /^[ "*]*(?:[A-Za-z]+ )?(?:version|firmware|release|เวอร์ชั่?น|เฟิร์มแวร์)[ "*\r]*$/i;
/** How far above a cell its heading is looked for. */
const TABLE_REACH = 2000;

/** Whether it is a table's cell, beside or under the heading "Version". */
function isUnderVersionHeading(text: string, start: number): boolean {
  if (!matchesAt(/(?<=(?:^|[\n\t,;|])[ "]?)[\d.]+[ "]?(?:$|[\r\n\t,;|])/y, text, start)) return false;
  const rows = textBefore(text, start, TABLE_REACH).split('\n').reverse();
  const cells = (rows.shift() as string).split(DIVIDER);
  const column = cells.length - 1;
  if (column === 0) return false;
  if (VERSION_HEADING.test(cells[column - 1] as string)) return true;
  // The table ends at a row whose cell is neither a version nor Markdown's rule.
  const heading = rows
    .map((row) => row.split(DIVIDER)[column] ?? '')
    .find((cell) => !/^[ "]?v?[\d.:-]+[ "\r]*$/.test(cell));
  return VERSION_HEADING.test(heading ?? '');
}
