// Host names that resolve only inside a network, and names under the owner's own internal domains.

import type { RuleMatch } from '../finding.ts';
import { anyOf, characterSet, eachMatch, joinRegExp, runStart, skipMatch } from '../text.ts';
import { isCodeOrFile, isGitAuthor, isUsedAsAddress } from './lookalikes.ts';

/** Suffixes that only hosts have. */
const CERTAIN_SUFFIXES = anyOf(
  /home\.arpa|localdomain|cluster\.local|ts\.net|tailscale\.net|netbird\.(?:cloud|selfhosted)|fritz\.box|flycast/,
  /(?:ec2|compute)\.internal|internal\.cloudapp\.net|oraclevcn\.com|vpce\.amazonaws\.com|(?:service|node)\.consul/,
  /privatelink(?:\.[a-z\d-]{1,30}){1,3}\.(?:net|com|io)/,
  /elb\.amazonaws\.com(?<=\binternal-[\w.-]{1,120})/,
);
/** Suffixes that files and properties sometimes have too. */
const LIKELY_SUFFIXES = /internal|local|lan|corp|intranet|svc/;
/** Suffixes that files and properties have more often than hosts do. */
const AMBIGUOUS_SUFFIXES = /home|private|intra|consul|office|lab/;

const END = /(?![A-Za-z\d]|[_-]{1,3}[A-Za-z\d]|\.[A-Za-z\d])/;
const SUFFIX = joinRegExp(
  'gi',
  `\\.(?:(${CERTAIN_SUFFIXES})|(${LIKELY_SUFFIXES.source})|${AMBIGUOUS_SUFFIXES.source})`,
  END,
);

/** Names that reveal nothing: those that are the same in every installation, bare suffixes, and examples. */
const WELL_KNOWN = joinRegExp(
  'i',
  '^',
  anyOf(
    /(?:host|gateway|kubernetes)\.(?:docker|containers|minikube|lima|orb|k3d)\.internal|docker\.internal/,
    /metadata\.google\.internal|(?:instance-data\.)?ec2\.internal|(?:[a-z]{2}-[a-z]+-\d\.)?compute\.internal/,
    /(?:(?:kubernetes\.default|kube-dns\.kube-system)\.)svc(?:\.cluster\.local)?|(?:(?:default\.)?svc\.|pod\.)?cluster\.local/,
    /localhost\d?\.localdomain|(?:[\w-]+\.)*(?:tcp|udp)\.local|(?:[\w-]+\.)*_(?:tcp|udp)\.local|service\.consul/,
    /(?:[\w-]+\.)*(?:example|foo|hostname|yourhost|(?:your|my)-(?:host|hostname|tailnet|namespace)|tailnet(?:-name)?|tailx{3,}|x{3,}|namespace)\.(?:local|internal|lan|ts\.net|svc(?:\.cluster\.local)?)/,
  ),
  '$',
);

export function findHostNames(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  let reached = 0;
  eachMatch(SUFFIX, text, ({ 0: suffix, 1: network, 2: word, index }) => {
    const span = { start: nameStart(text, index, reached), end: index + suffix.length };
    reached = span.end;
    if (span.start === index) return;
    const { start, end } = span;
    if (end - start < 256 && WELL_KNOWN.test(text.slice(start, end))) return;
    if (isGitAuthor(text, span)) return;
    if (network || (word && !isCodeOrFile(text, span)) || isUsedAsAddress(text, span))
      hits.push({ kind: 'address/internal-host', start, end });
  });
  return hits;
}

export function createDomainFinder(domains: readonly string[]): (text: string) => RuleMatch[] {
  if (domains.length === 0) return () => [];
  const names = domains.map((domain) => domain.replaceAll('.', '\\.'));
  const pattern = joinRegExp('gi', /(?<![A-Za-z\d]|[A-Za-z\d]-)/, anyOf(...names), END);
  return (text) => {
    const hits: RuleMatch[] = [];
    eachMatch(pattern, text, ({ 0: domain, index }) => {
      const start = text[index - 1] === '.' ? nameStart(text, index - 1, hits.at(-1)?.end ?? 0) : index;
      hits.push({
        kind: 'address/internal-domain',
        start: start === index - 1 ? index : start,
        end: index + domain.length,
      });
    });
    return hits;
  };
}

const LABEL = characterSet(/[\w-]/);

/**
 * Where the labels before the dot at `dot` start. Markdown's emphasis and a dash may touch them.
 * The walk ends at `floor`, the end of the name before, so that no text is walked twice.
 */
function nameStart(text: string, dot: number, floor: number): number {
  let start = runStart(LABEL, text, dot, floor);
  while (start < dot && start > floor && text[start - 1] === '.' && LABEL[text.charCodeAt(start - 2)])
    start = runStart(LABEL, text, start - 1, floor);
  // An escape such as \n or %2F is no part of a name.
  if (text[start - 1] === '%') start = skipMatch(/[\dA-F]{2}/y, text, start);
  else if (text[start - 1] === '\\' && text[start - 2] !== '\\') start = skipMatch(/[nrt]/y, text, start);
  return Math.min(dot, skipMatch(/[_.-]*/y, text, start));
}
