// The values of a Kubernetes Secret, in YAML or JSON. The manifest says that they are secret, whatever their names.

import { fromBase64 } from '../../decoding/base64.ts';
import { type RuleMatch, TOKEN_KIND } from '../../finding.ts';
import { eachMatch } from '../../text.ts';
import { LIKELY_PASSWORD, passwordScore } from '../passwords/score.ts';
import { isPassword, isToken } from '../values/names.ts';
import { isPlaceholder } from '../values/placeholders.ts';
import { fullValueSpan, valueAt } from '../values/value-span.ts';

/** Where a manifest starts or ends. Its `kind` may stand before or after its data. */
const BOUNDARY = /^(?:---|```| {0,8}- (?:apiVersion|kind):)/gm;
const IS_SECRET = /\bkind"?: ?["']?Secret\b/;
/** A map in braces, or the lines that are indented further than its name. */
const DATA = /\b(data|stringData)(?:"?: ?\{[^{}]*|:(?<=^( {0,40})\w+:)[ \t]*(?:\r?\n(?:\2 .*|(?=\r?\n)))+)/gm;
const NAME = /(?:^|[{,])[ \t]{0,80}"?([\w.-]{1,253})"?: ?(?:[|>][+-]?\s{1,80})?/gm;
/** Names that a Secret often holds beside its secrets. Their values count only if they look like a secret. */
const HARMLESS_NAME = /(?:user(?:name)?|host|port|namespace|database|region|name|env(?:ironment)?)$/i;
const PUBLIC_FILE = /\.(?:crt|pub)$/;

export function findKubernetesSecrets(text: string): RuleMatch[] {
  if (!IS_SECRET.test(text)) return [];
  const starts = [0, ...Array.from(text.matchAll(BOUNDARY), ({ index }) => index)];
  return starts.flatMap((start, index) => {
    const manifest = text.slice(start, starts[index + 1]);
    return IS_SECRET.test(manifest) ? valuesIn(manifest, start) : [];
  });
}

function valuesIn(manifest: string, offset: number): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(DATA, manifest, ({ 0: written, 1: field = '', index }) => {
    const map = written.slice(field.length);
    const base = offset + index + field.length;
    eachMatch(NAME, map, ({ 0: label, 1: name = '', index: at }) => {
      const value = PUBLIC_FILE.test(name) ? undefined : valueAt(map, at + label.length);
      if (!value || !isSecret(name, value.text, field === 'data')) return undefined;
      const { start, end } = fullValueSpan(map, value);
      hits.push({ kind: TOKEN_KIND, start: base + start, end: base + end });
      return end;
    });
  });
  return hits;
}

function isSecret(name: string, value: string, isEncoded: boolean): boolean {
  if (isPlaceholder(value) || (isEncoded && !/^[A-Za-z\d+/]{6,}={0,2}$/.test(value))) return false;
  const plain = isEncoded ? fromBase64(value).trim() : value;
  if (isToken(plain) || (isEncoded && /[^\s -~]/.test(plain))) return true;
  if (HARMLESS_NAME.test(name)) return passwordScore(plain) >= LIKELY_PASSWORD;
  return isEncoded ? !isPlaceholder(plain) : plain.length >= 8 && isPassword(plain, true, true);
}
