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

/** For each rule, what a text must hold for it to match; and its kind, where that is not its name. */
export const SECRETLINT_PREFILTERS: Record<string, [sign: RegExp, kind?: FindingKind]> = {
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

// Two rules have no sign, and never run. With filter-comments, "secretlint-disable" in a letter would switch
// the checks off; and gcp reads only .json and .p12 files.
const RULES = recommended.flatMap((rule) => {
  const name = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
  const [sign, kind = `secret/${name}` as const] = SECRETLINT_PREFILTERS[name] ?? [];
  return sign ? [{ rule, sign, kind }] : [];
});

export const SECRETLINT_KINDS = RULES.map(({ kind }) => kind);

const ANY_SIGN = joinRegExp('g', anyOf(...new Set(RULES.map(({ sign }) => sign))));

/** The prefilters' matches in the places that `counts` accepts, one to a line. */
export function prefilterMatches(text: string, counts: (place: Span) => boolean): string {
  const signs = new Set<string>();
  eachMatch(ANY_SIGN, text, ({ 0: sign, index }) => {
    if (!signs.has(sign) && counts({ start: index, end: index + sign.length })) signs.add(sign);
  });
  return [...signs].join('\n');
}

/**
 * The rules pass over a token that follows a letter of any script, but Thai puts no space before one.
 * And secretlint drops a leading BOM, which would shift every range. Both give way to a neutral mark.
 */
const IN_THE_WAY = /^\uFEFF|[\u0080-\uFFFB](?=[A-Za-z])/g;

/** Runs the rules whose prefilter matched. */
export async function findWithSecretlint(text: string, signs: string): Promise<RuleMatch[]> {
  const content = text.replace(IN_THE_WAY, (character) => (/\s/.test(character) ? ' ' : '·'));
  const hits: RuleMatch[] = [];
  const rules = RULES.filter(({ sign }) => sign.test(signs)).map(({ rule, kind }) => {
    const note = (report: Report) => {
      const value = secretOf(report, content);
      if (value) hits.push({ kind, ...value });
    };
    return { id: rule.meta.id, rule: reportingTo(note, rule) };
  });
  await lintSource({
    source: { content, filePath: 'letter.txt', ext: '.txt', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return toTokenEnds(hits, content);
}

/** secretlint compares every report with every other, which takes a minute for a letter full of tokens. */
function reportingTo(report: (report: Report) => void, rule: Rule): Rule {
  return { ...rule, create: (context, options) => rule.create({ ...context, report }, options as never) };
}

/**
 * The secret that a report is about, unless it is a placeholder. A range may be a whole URL or the rest of a
 * line; or it starts at a setting's name and has the value's length. The message quotes what was meant.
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

/** Rules cap the length of what they match. Findings within one token share one walk to its end. */
function toTokenEnds(hits: RuleMatch[], content: string): RuleMatch[] {
  let reached = 0;
  return hits
    .toSorted((a, b) => a.end - b.end)
    .map((hit) => {
      reached = skipMatch(/[\w+/=-]*/y, content, Math.max(reached, hit.end));
      return { ...hit, end: reached };
    });
}
