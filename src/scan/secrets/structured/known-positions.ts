// Places where only a credential can stand: the arguments of well-known commands and calls, headers and files.

import { type FindingKind, PASSWORD_KIND, type RuleMatch, TOKEN_KIND } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp, matchAt, memoize, skipMatch } from '../../text.ts';
import { isPassword, isShortToken, isToken } from '../values/names.ts';
import { isPlaceholder } from '../values/placeholders.ts';
import { isHashLike } from '../values/shapes.ts';
import { fullValueSpan, type ValueSpan, valueAt } from '../values/value-span.ts';

/** Other arguments of the same command, across continued lines. They end at the command's next occurrence. */
const ARGUMENTS = /(?:(?:[^\n|; ]|;(?=[^\n'"]{0,80}['"] )| (?!COMMAND )|\\\r?\n){0,240}?[ \t])?/.source;
const USER = /(?:"[^\s:"]{1,64}"|["']?[^\s:%"']{0,64})/.source;
const SPACE = /(?: {1,8}|(?: \\)\r?\n[ \t]{0,40})/.source;
const CURL_USER = ` ${ARGUMENTS}(?:-[A-Za-z]{0,4}[uU]${SPACE}?|-a |--(?:proxy-user|user|auth)(?:=|${SPACE}))`;

/** Regex source for a call's `(` and its first `count` arguments, when a string literal follows them. */
function afterArguments(count: number): string {
  return `\\(\\s{0,16}(?:(?:@?"[^"\\n]{0,120}"|'[^'\\n]{0,120}'|[\\w$.]{1,40})(?: [+.] [\\w$.]{1,40}){0,3},\\s{0,16}){${count}}(?=@?["'])`;
}
const FIRST_ARGUMENT = afterArguments(1);

/** Each row: a command or keyword, and the regex source for the text between it and the password. */
// biome-ignore format: one row a line
const BEFORE_PASSWORD: [word: string, between: string][] = [
  ['curl|wget|http|xh', `${CURL_USER}${USER}:`],
  ['mysql|mysqldump|mysqladmin|mariadb|mariadb-dump|7z|7za|rar|unrar', ` ${ARGUMENTS}-p(?! )`],
  ['sshpass|mongo|mongosh|mongodump|mongorestore|cqlsh|cypher-shell|(?:docker|podman|az|oc|cf|registry) login', ` ${ARGUMENTS}-p ?`],
  ['sqlcmd|osql|bcp|zip|unzip|mosquitto_pub|mosquitto_sub|ipmitool', ` ${ARGUMENTS}-P ?`],
  ['redis-cli|valkey-cli', ` ${ARGUMENTS}(?:-a|AUTH) `],
  ['ldapsearch|ldapadd|ldapmodify|ldapwhoami', ` ${ARGUMENTS}-w ?`],
  ['smbclient|rpcclient', ` ${ARGUMENTS}-U ?${USER}%`],
  ['lftp', ` ${ARGUMENTS}-u [\\w.@-]{1,64},`],
  ['ssh-keygen', ` ${ARGUMENTS}-[NP] `],
  ['openssl', ` ${ARGUMENTS}-k `],
  ['snmpwalk|snmpget', ` ${ARGUMENTS}-[cAX] (?!public)`],
  ['htpasswd|mosquitto_passwd', ` (?=[^\\n]{0,12}-\\w{0,3}b)(?:-\\w+ ){1,3}(?:\\S{1,80} ){1,2}(?=\\S{1,80}(?:$|\\s*[\\n|>]))`],
  ['rabbitmqctl', ' (?:add_user|change_password) \\S{1,64} '],
  ['wpa_passphrase', ' (?:"[^"\\n]{1,64}"|\\S{1,64}) '],
  ['net use', ` ${ARGUMENTS}/u(?:ser)?:\\S{1,64} (?!/)`],
  ['net use', ' (?:\\S{1,2} )?\\\\\\\\\\S{1,120} (?!/)'],
  ['net user', ' (?:/add )?[^\\s/]{1,64} (?!/)(?=\\S{1,64}(?: /|\\r?\\n|$))'],
  ['[Pp]s[Ee]xec(?:64)?|[Pp]a[Ee]xec|certutil', ` ${ARGUMENTS}[/-]p `],
  ['schtasks|SCHTASKS|signtool|taskkill|tasklist|systeminfo', ` ${ARGUMENTS}/[Rr]?[Pp] `],
  ['winrs|[wx]freerdp|netdom|cmdkey|wmic', ` ${ARGUMENTS}[/-](?:p[do]?|pass|password[do]?):`],
  ['echo|printf', ` (?:-n )?(?=[^\\n|]{1,200}\\| ?(?:sudo )?chpasswd)${USER}:`],
  ['echo|printf', ` (?:-n )?(?=[^\\n|]{1,200}\\| ?(?:sudo -S|[^\\n|]{0,120}(?:--password-stdin|--with-token|passwd --stdin|secret put)))`],
  ['ConvertTo-SecureString', ' (?:-(?:String|Force|AsPlainText) ){0,3}'],
  ['IDENTIFIED|identified', ' (?:(?:WITH|with) \\w{1,40} )?(?:BY|by) (?=["\'\\w]{1,64}[^\\s])(?![a-z_]+\\b[^;])'],
  ['(?:WITH|ENCRYPTED|LOGIN|with|encrypted) (?:PASSWORD|password)', " (?=')"],
  ['username|enable', ' (?:\\S{1,64} (?:privilege \\d{1,2} )?)?(?:secret|password) [07] '],
  ['machine', ' \\S{1,80}\\s{1,16}login \\S{1,64}\\s{1,16}password '],
  ['auth', ` ?= ?${FIRST_ARGUMENT}`],
  ['(?:HTTP|Set)?BasicAuth|basicAuth|basic_auth|NetworkCredential|UsernamePasswordCredentials|PasswordAuthentication|simple_bind(?:_s)?|login|authenticate|signIn\\w{0,24}', FIRST_ARGUMENT],
  ['DirectoryEntry|LogonUser|getConnection|mysqli(?:_connect)?|mysql_connect|PDO|ldap_bind', afterArguments(2)],
  ['PrincipalContext', afterArguments(3)],
  ['PrincipalContext', afterArguments(4)],
];

const BEFORE_TOKEN: typeof BEFORE_PASSWORD = [
  ['[Bb]earer|BEARER', ' {1,4}'],
  ['secrets? set', ` \\w{0,40}(?:KEY|TOKEN|SECRET|PASSWORD) ${ARGUMENTS}(?:-b|--body)[ =]`],
  ['curl', `${CURL_USER}["']?(?=[\\w.-]{16,200}:(?:[Xx]|x-oauth-basic|api_token)?(?![^\\s"']))`],
  ['(?:vault|bao) (?:login|auth|(?:operator )?unseal)', ' (?:-\\S{1,80} ){0,4}'],
  ['rtmps?', '://[\\w.:-]{1,120}/[\\w-]{1,32}/'],
  ['jwt\\.(?:sign|verify|encode|decode)|createHmac', FIRST_ARGUMENT],
  ['X-Amz-Signature|X-Goog-Signature', '='],
];

const PLACES = [
  ...BEFORE_PASSWORD.map((row) => place(PASSWORD_KIND, ...row)),
  ...BEFORE_TOKEN.map((row) => place(TOKEN_KIND, ...row)),
];

function place(kind: FindingKind, word: string, between: string) {
  return {
    kind,
    word,
    named: joinRegExp('', '^', anyOf(word), '$'),
    between: joinRegExp('y', between.replace('COMMAND', anyOf(word))),
  };
}

const WORD = joinRegExp('g', /\b/, anyOf(...PLACES.map(({ word }) => word)), /(?:\.exe)?(?=[ (=]|:\/\/)/);

export function findInKnownPositions(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  const placesOf = memoize((word) => PLACES.filter(({ named }) => named.test(word.replace('.exe', ''))));
  eachMatch(WORD, text, ({ 0: word, index }) => {
    for (const { kind, between } of placesOf(word)) {
      const gap = matchAt(between, text, index + word.length);
      const value = gap && valueAt(text, gap.index + gap[0].length);
      if (!value || !fits(kind, value, gap[0])) continue;
      const end = Math.max(fullValueSpan(text, value).end, closingQuote(text, gap));
      hits.push({ kind, start: value.start, end });
      return end;
    }
    return undefined;
  });
  return [...hits, ...findInRecords(text)];
}

/** In "user:pass word" the quote opens before the user, and the password runs to where it closes. */
function closingQuote(text: string, { 0: gap, index }: RegExpExecArray): number {
  const quote = /[ =](["'])[^\s"']*[:%]$/.exec(gap)?.[1];
  if (!quote) return 0;
  return skipMatch(
    quote === '"' ? /(?:[^"\\\n]|\\.){1,256}(?=")/y : /[^'\n]{1,256}(?=')/y,
    text,
    index + gap.length,
  );
}

function fits(kind: FindingKind, { text }: ValueSpan, gap: string): boolean {
  // docker run -u 1000:1000 and mysql -p -h are no logins.
  if (gap.endsWith(':') && /^\d{1,5}$/.test(text)) return false;
  if (kind === TOKEN_KIND && gap.startsWith('://') && isShortToken(text)) return true;
  return isToken(text) || (kind === PASSWORD_KIND && !text.startsWith('-') && isPassword(text, true, true));
}

/** A .pgpass line, a Wi-Fi QR code, `-u USER -p PASSWORD` (not for MySQL, whose -p takes no space), kubectl's --from-literal. */
const RECORD =
  /:(?<=(?:^|\s)[\w.*-]{1,100}:)(?:\d{4,5}|\*):[\w*-]{1,64}:[A-Za-z][\w.-]{0,64}:(\S{4,128})$|WIFI:[^\n]{0,120}?\bP:((?:[^;\\\n]|\\.){4,64});| -[uU] (?<!\b(?:mysql|mariadb)[^\n]{1,200})[^\s-]\S{0,64} -[pP] ["']?(?!\d+(?::|\s|$))([^\s"']{6,128})|--from-literal[ =]["']?(?<=\bsecret [^\n]{1,400})[\w.-]{1,64}=["']?([^\s"']{6,400})/dgm;
const COOKIES = /[Cc]ookie["']?:? ["']?([^\n"']{1,4096})/dg;
const SESSION = /(?:sess|sid|auth|token|jwt|login|remember)[\w.-]{0,32}=([^;\s]{16,})/gi;

function findInRecords(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(RECORD, text, ({ indices }) => {
    const [start, end] = indices?.findLast(Boolean) ?? [0, 0];
    const value = text.slice(start, end);
    const isArnOrAddress = /^[\da-f:]+$|\//.test(value) && isHashLike(value);
    if (!isArnOrAddress && isPassword(value, true, false)) hits.push({ kind: PASSWORD_KIND, start, end });
  });
  eachMatch(COOKIES, text, ({ 0: header, index }) => {
    eachMatch(SESSION, header, ({ 0: cookie, 1: value = '', index: offset }) => {
      const end = index + offset + cookie.length;
      if (isToken(value) && !isPlaceholder(value))
        hits.push({ kind: TOKEN_KIND, start: end - value.length, end });
    });
  });
  return hits;
}
