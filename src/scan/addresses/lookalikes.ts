// Tells a file, a property or a package, such as rc.local, from the host that is written the same way.

import type { Span } from '../finding.ts';
import { anyOf, joinRegExp, matchesAt, wordSet } from '../text.ts';

/** After a scheme, a user, two backslashes or a command that takes a host; or before a port. */
const HOST_POSITION =
  /(?<=:\/\/|[\w\]\uFFFC]@|(?:^|\s)\\\\|\b(?:ssh|ping|curl|dig|nslookup|telnet|traceroute) )/y;
const PORT = /:\d{2,5}(?![\d:])|\(\d{2,5}\)/y;
/** A setting that takes a host. */
const HOST_FIELD =
  /(?<=(?:host|hostname|server|addr|address|domain|endpoint|upstream)["']?(?:: ?| ?= ?["']|=)["']?)/iy;

export function isUsedAsAddress(text: string, { start, end }: Span): boolean {
  if (matchesAt(HOST_POSITION, text, start) || matchesAt(PORT, text, end)) return true;
  return matchesAt(HOST_FIELD, text, start) && !NON_HOST_LABELS.has(firstLabel(text.slice(start, end)));
}

/** Git makes an author's e-mail address of the computer's name, when none is set. */
const AUTHOR =
  /(?<=(?:\b(?:author|committer|commit|tagger|from)|-by):? [^\n<>]{1,80}<[\w.+-]{1,64}@|(?:\(got '|\buser\.email[ ="']{1,3})[\w.+-]{1,64}@)/iy;
const IN_BRACKETS = /(?<=<[\w.+-]{1,64}@)/y;
const LAPTOP = /mac|mbp|laptop|desktop|thinkpad|-pc\./i;

export function isGitAuthor(text: string, { start, end }: Span): boolean {
  if (text[start - 1] !== '@') return false;
  const name = text.slice(start, end);
  if (!/^[\w-]+\.(?:local|localdomain|lan|home)$/.test(name)) return false;
  return matchesAt(AUTHOR, text, start) || (matchesAt(IN_BRACKETS, text, start) && LAPTOP.test(name));
}

/** First labels that are typical of files, objects and packages, and not of hosts. */
const NON_HOST_LABELS =
  wordSet(`this self cls super window document globalthis process module exports chrome browser
  options opts args argv flags props state params ctx context req res request response event err error obj item
  config conf cfg settings env rc compose docker-compose dockerfile makefile gemfile claude agents application appsettings
  values vars var locals tsconfig package jail named hosts fstab profile bashrc zshrc vimrc gitconfig
  threading asyncio datetime time moment dayjs luxon tz zone scope visibility access type kind mode
  com org java javax jdk sun kotlin kotlinx scala android androidx okhttp okhttp3 grpc torch tf np pd os sys
  spring logging pytz dateutil react symbol is user`);

const FILE =
  /[.-](?:ini|cnf|conf|config|cfg|env|json|ya?ml|toml|properties)\.local$|^(?:storage|setup)\.local$/i;
/** Terraform's type and name. */
const RESOURCE = /^(?:aws|google|azurerm|cloudflare|digitalocean|hcloud|kubernetes|docker)_\w+\.[a-z]+$/;
/** Suffixes that only hosts have, whatever the first label is. */
const HOST_ONLY_SUFFIX = /\.(?:lan|corp|intranet)$|(?<!^env)\.(?:prod|staging|corp|office|lab)\.internal$/i;

const IN_A_PATH = /(?<=(?:^|[^./\w])\.|[^/:]\/|\w\\|[$@])/y;
const CODE_BEFORE =
  /(?<=\b(?:import|package|namespace|using|return|typeof|await|new|extends|if|elif|while|assert) |\bif (?:\(|not )|!|\$\{|(?<=f"[^"\n]{0,80})\{|\{\{ ?|(?:&&|\|\||[=!]=) |\.\.\.(?<!\w\.\.\.)|[)\]]\??\.)/y;
const CODE_AFTER =
  /\(|\[|\.[*{]|\?\.| ?(?:[!=]==?|&&(?! [a-z]+ )|\?\?|\+=)| = |=(?:true|false)\b| \? | import\b| (?:file|package|module|property|field|flag|attribute|option)\b/y;
const CALLED_FILE = /(?<=(?:\b(?:file|package|module|property|field|flag|attribute|option)|ไฟล์)[ `"']{0,2})/y;
/** An expression as an argument, or as what is assigned. A host there would be in quotes. */
const EXPRESSION = /(?:(?<=\w\(|\w\(\w{1,20}, )[\w.]+[,)]|(?<= = )[\w.]+;)/y;
/** The first operand of a command such as `git config` is a setting's name. */
const SETTING_BEFORE =
  /(?<=(?:\b(?:uci(?: -\w)? (?:show|get|set|delete|add_list)|git config|config (?:get|set|unset|delete))(?: --(?:global|local|system))?(?: --(?:get|unset))? |--set(?:-string|-json|-file)?[ =])["']?)/y;
const NO_HOST_HERE = joinRegExp('y', anyOf(IN_A_PATH, CODE_BEFORE, CALLED_FILE, EXPRESSION, SETTING_BEFORE));

export function isCodeOrFile(text: string, { start, end }: Span): boolean {
  if (end - start > 255) return false;
  const name = text.slice(start, end);
  // time.Local, and a sentence that lacks the space after its full stop
  if (/\.[A-Z][a-z]+$/.test(name) || FILE.test(name) || text[end] === '(') return true;
  if (NON_HOST_LABELS.has(firstLabel(name)) && !HOST_ONLY_SUFFIX.test(name)) return true;
  if (name.includes('_') && RESOURCE.test(name)) return true;
  // Hyphens and numbers are how machines are named.
  if (/-|\d\./.test(name))
    return (
      text[start - 1] === '.' && matchesAt(IN_A_PATH, text, start) && !matchesAt(/(?<=\*\.)/y, text, start)
    );
  if (/^[a-z]+[A-Z][a-z]+\.[a-z]+$/.test(name) && !/^i[A-Z]|^mac|Pi\./.test(name)) return true;
  return (
    matchesAt(CODE_AFTER, text, end) ||
    (matchesAt(NO_HOST_HERE, text, start) && !matchesAt(/(?<=\*\.)/y, text, start))
  );
}

function firstLabel(name: string): string {
  return name.slice(0, name.indexOf('.')).toLowerCase();
}
