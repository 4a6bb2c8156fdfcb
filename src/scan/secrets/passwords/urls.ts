// The password in user:password@host, with a scheme or without one.

import { PASSWORD_KIND, type RuleMatch, TOKEN_KIND } from '../../finding.ts';
import { eachMatch, matchAt } from '../../text.ts';
import { isToken } from '../values/names.ts';
import {
  isDescription,
  LIKELY_PASSWORD,
  NOT_A_PASSWORD,
  PLAIN_WORDS,
  POSSIBLE_PASSWORD,
  passwordScore,
} from './score.ts';

/** People leave @, / and # unescaped in a password, so it runs to the last @ that a host follows. */
const USER_INFO = /:\/\/([^\s:/?#"'`<>]{0,128}):((?:(?!:\/\/|",)[!-~]){1,256})@(?=[\w[$<{%/\uFFFC-])/g;
/** Not a password but a port, and then a path or a query with an @ in it. */
const PORT = /^\d{1,5}(?:[/?#]|$)/;
const TOKEN_AS_USER = /:\/\/([\w.~%-]{20,256})(?::|:x-oauth-basic)?@(?![\w.-]{0,80}sentry)/g;

/** Go's user:password@tcp(host), Oracle's user/password@host, and a login as people jot it down. */
const HOST = /@(?:(tcp\(|unix\(|\/\/)|[\w-]{1,63}(?:[.:/]\w|(?<=\b(?:sqlplus|expdp|impdp) [^\n]{1,200})))/g;
const LOGIN_BEFORE =
  /(?<=(?:^|[\s"'`=(]|thin:|[^ -~])[A-Za-z][\w.-]{0,31}([:/])([^\s:/"'`]{5,63}[^\s:/"'`@]))/y;
/** The `@tcp(` of a Go DSN is unambiguous, so the password before it may hold any character. */
const DSN_BEFORE =
  /(?=@(?:tcp|unix)\()(?<=(?:^|[\s"'`=(])[A-Za-z][\w.-]{0,31}(:)((?:(?!@(?:tcp|unix)\()\S){6,128}?))/y;

export function findUrlPasswords(text: string): RuleMatch[] {
  if (!text.includes('@')) return [];
  const hits: RuleMatch[] = [];
  eachMatch(USER_INFO, text, ({ 1: user = '', 2: written = '', index }) => {
    const password = written.replace(/@[\w.-]+\.[a-z]{2,}(?::\d+)?[/?,].*|@[\w.-]+:\d+[/?,].*/, '');
    const start = index + user.length + 4;
    if (!user.startsWith('[') && isUrlPassword(user, password))
      hits.push({ kind: PASSWORD_KIND, start, end: start + password.length });
  });
  eachMatch(TOKEN_AS_USER, text, ({ 1: user = '', index }) => {
    if (isToken(user)) hits.push({ kind: TOKEN_KIND, start: index + 3, end: index + 3 + user.length });
  });
  eachMatch(HOST, text, ({ 1: driver, index }) => {
    const [, divider, password = ''] =
      matchAt(DSN_BEFORE, text, index) ?? matchAt(LOGIN_BEFORE, text, index) ?? [];
    const isImageOrPackage = divider === '/' && !driver && !/[A-Z]/.test(password);
    if (
      divider &&
      !isImageOrPackage &&
      passwordScore(password) >= (driver ? POSSIBLE_PASSWORD : LIKELY_PASSWORD)
    )
      hits.push({ kind: PASSWORD_KIND, start: index - password.length, end: index });
  });
  return hits;
}

export function isUrlPassword(user: string, password: string): boolean {
  if (password === user || (PORT.test(password) && /\D/.test(password))) return false;
  const score = passwordScore(password);
  return score === NOT_A_PASSWORD ? isToken(password) : score > PLAIN_WORDS || !isDescription(password);
}
