// secretlint's recommended rules, fitted to letters: they are written for source files.

import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules as recommended } from '@secretlint/secretlint-rule-preset-recommend';
import { type FindingKind, PASSWORD_KIND, type RuleMatch, type Span } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp, skipMatch } from '../../text.ts';
import { isUrlPassword } from '../passwords/urls.ts';
import { isPlaceholder } from '../values/placeholders.ts';
import { isExampleToken } from './known-tokens.ts';
import { PRIVATE_KEY } from './private-keys.ts';

// The profiler is on by default and keeps about 20 KB for every text that it sees.
secretLintProfiler.setEnabled(false);

type Rule = (typeof recommended)[number];
type Report = Parameters<Parameters<Rule['create']>[0]['report']>[0];

const LOGIN = /:\/\/[^\s:/]{1,256}:[^\s@/]{1,256}@/;

/** For each rule: a prefilter that a text must match for the rule to run, and its kind if not secret/NAME. */
export const SECRETLINT_PREFILTERS: Record<string, [prefilter: RegExp, kind?: FindingKind]> = {
  '1password': [/ops_ey/],
  anthropic: [/sk-ant-api/],
  aws: [/(?:SECRET|[Ss]ecret)_?(?:ACCESS|[Aa]ccess)/],
  basicauth: [LOGIN, PASSWORD_KIND],
  cloudflare: [/cf(?:k|ut|at)_/],
  'database-connection-string': [LOGIN, PASSWORD_KIND],
  databricks: [/dapi[\dA-Fa-f]{8}/],
  docker: [/dckr_pat_/],
  figma: [/figd_/],
  github: [/gh[pousr]_|github_pat_/],
  gitlab: [/glpat-/],
  grafana: [/glc_|glsa_/],
  groq: [/gsk_/],
  'hashicorp-vault': [/hv[sbr]\./, 'secret/vault'],
  huggingface: [/hf_[A-Za-z]{34}/],
  linear: [/lin_api_/],
  notion: [/ntn_/],
  npm: [/npm_\w{36}|_authToken=|x-oauth-basic/],
  openai: [/T3BlbkFJ/],
  privatekey: [/PRIVATE KEY/, PRIVATE_KEY],
  sendgrid: [/SG\./],
  shopify: [/shp(?:pa|ca|at|ss)_/],
  slack: [/xox[bpaor]-|xapp-|hooks\.slack/],
  stripe: [/k_(?:live|test)_/],
  tailscale: [/tskey-/],
  vercel: [/vc[piark]_/],
};

// Two rules have no prefilter, so they never run. With filter-comments, "secretlint-disable" in a letter would switch
// the checks off; and gcp reads only .json and .p12 files.
const RULES = recommended.flatMap((rule) => {
  const name = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
  const [prefilter, kind = `secret/${name}` as const] = SECRETLINT_PREFILTERS[name] ?? [];
  return prefilter ? [{ rule, prefilter, kind }] : [];
});

export const SECRETLINT_KINDS = RULES.map(({ kind }) => kind);

const ANY_PREFILTER = joinRegExp('g', anyOf(...new Set(RULES.map(({ prefilter }) => prefilter))));

/** The distinct prefilter matches whose span `isWanted` accepts, one per line. */
export function prefilterMatches(text: string, isWanted: (place: Span) => boolean): string {
  const matched = new Set<string>();
  eachMatch(ANY_PREFILTER, text, ({ 0: prefilter, index }) => {
    if (!matched.has(prefilter) && isWanted({ start: index, end: index + prefilter.length }))
      matched.add(prefilter);
  });
  return [...matched].join('\n');
}

/**
 * The rules pass over a token that follows a letter of any script, but Thai puts no space before one.
 * And secretlint drops a leading BOM, which would shift every range. Both characters are replaced before linting.
 */
const CONFUSING_CHARACTER = /^\uFEFF|[\u0080-\uFFFB](?=[A-Za-z])/g;

/** Runs the rules whose prefilter matched. */
export async function findWithSecretlint(text: string, matched: string): Promise<RuleMatch[]> {
  const content = text.replace(CONFUSING_CHARACTER, (character) => (/\s/.test(character) ? ' ' : '·'));
  const hits: RuleMatch[] = [];
  const rules = RULES.filter(({ prefilter }) => prefilter.test(matched)).map(({ rule, kind }) => {
    const onReport = (report: Report) => {
      const value = secretOf(report, content);
      if (value) hits.push({ kind, ...value });
    };
    return { id: rule.meta.id, rule: reportingTo(onReport, rule) };
  });
  await lintSource({
    source: { content, filePath: 'letter.txt', ext: '.txt', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return toTokenEnds(hits, content);
}

/** Collects reports directly: secretlint compares every pair of them, which takes a minute for a letter full of tokens. */
function reportingTo(report: (report: Report) => void, rule: Rule): Rule {
  return { ...rule, create: (context, options) => rule.create({ ...context, report }, options as never) };
}

/**
 * The span of the reported secret, unless it is a placeholder. A report's range may cover a whole URL or the rest of a
 * line, or start at a setting's name with the value's length. So the value is taken from the message's data.
 */
function secretOf({ range: [from, to], message }: Report, content: string): Span | undefined {
  const quoted = Object.values(message.data ?? {}).find((each) => String(each).length === to - from);
  const written = String(quoted ?? content.slice(from, to));
  const start = Math.max(from, content.indexOf(written, from));
  if (written.startsWith('-----')) return { start, end: start + written.length };

  const [login, user = '', password = ''] = /^[\w+:]+\/\/([^:/]+):([^@]+)(?=@)/.exec(written) ?? [];
  if (login) {
    const end = start + login.length;
    return isUrlPassword(user, password) ? { start: end - password.length, end } : undefined;
  }
  const [value = ''] = /^[\w+/=.:-]*/.exec(written) ?? [];
  const rest = value.replace(/^https:.*\/|^(?:[A-Za-z]{2,8}\d{0,2}[_.-]){1,3}/, '');
  return rest.length < 12 || isPlaceholder(value) || isExampleToken(rest)
    ? undefined
    : { start, end: start + value.length };
}

/** Extends each finding to its token's end, since rules cap a match's length. No token is read twice. */
function toTokenEnds(hits: RuleMatch[], content: string): RuleMatch[] {
  let reached = 0;
  return hits
    .toSorted((a, b) => a.end - b.end)
    .map((hit) => {
      reached = skipMatch(/[\w+/=-]*/y, content, Math.max(reached, hit.end));
      return { ...hit, end: reached };
    });
}
