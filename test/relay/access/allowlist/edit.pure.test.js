import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { homeAt } from '../../../../src/platform/config/home.ts';
import { ALLOWLIST_TEMPLATE } from '../../../../src/relay/access/allowlist/allowlist.ts';
import {
  editAllowlist,
  initAllowlist,
  withKey,
  withoutKey,
} from '../../../../src/relay/access/allowlist/edit.ts';
import { temporaryFolder } from '../../../support/home.js';

function homeWith(text) {
  const home = homeAt(temporaryFolder());
  mkdirSync(home.config);
  if (text !== undefined) writeFileSync(home.allowlistFile, text);
  return Object.assign(home, { saved: () => readFileSync(home.allowlistFile, 'utf8') });
}

function amended(text, amend, agent = 'grok') {
  const home = homeWith(text);
  editAllowlist(home, agent, amend);
  return home.saved();
}

/** In a pattern, «old→new» marks all that an edit may change. */
function sidesOf(pattern) {
  return ['$1', '$2'].map((side) => pattern.replace(/«(.*?)→(.*?)»/gs, side));
}

function edits(amend, patterns) {
  test.each(Object.entries(patterns))('%s', (_, pattern) => {
    const [before, after] = sidesOf(pattern);
    expect(amended(before, amend)).toBe(after);
  });
}

describe('a new key is the only change to', () => {
  edits(withKey('new'), {
    'a list in brackets':
      'agents:\n  grok:   # xAI\n    keys:  [ a«→, new» ]   # laptop\n    toolsets: [ mail ]\n',
    'a list of dashes': 'agents:\n  grok:\n    keys:\n      - a   # laptop\n«→      - new\n»\n  muse:\n',
    'dashes level with their key': 'agents:\n  grok:\n    keys:\n    - "a"\n«→    - new\n»    clients: []\n',
    'a list over several lines': 'agents:\n  grok:\n    keys: [\n      a«→,» # laptop\n«→      new\n»    ]\n',
    'a list with a trailing comma':
      'agents:\n  grok:\n    keys: [\n      a, # laptop\n«→      new,\n»    ]\n',
    'an empty list': 'agents:\n  grok:\n    keys: [«→new»] # none yet\n',
    'a list left blank': 'agents:\n  grok:\n    keys:«→ [new]» # none yet\n    # soon\n  muse:\n',
    'one key standing alone': 'agents:\n  grok:\n    keys: «a→[a, new]» # laptop\n',
    'an entry without keys': 'agents:\n  grok:\n    toolsets:\n      - mail\n«→    keys: [new]\n»  muse:\n',
    'an empty entry': 'agents:\n  grok: # soon\n«→    keys: [new]\n»  # Meta\n  muse:\n',
    'an entry of ~': 'agents:\n  grok:« ~→» # soon\n«→    keys: [new]\n»',
    'an entry of {}': 'agents:\n  grok:« {}→»\n«→    keys: [new]\n»',
    'an entry in braces': 'agents:\n  grok: { sends_per_hour: 5«→, keys: [new]» } # slow\n',
    'a file in braces': '{agents: {muse: {keys: [a]}«→, grok: {keys: [new]}»}} # all\n',
    'a bare name in braces': 'agents: {grok«→: {keys: [new]}», muse}\n',
    JSON: '{\n  "agents": {\n    "grok": {"keys": ["a"«→, new»]}\n  }\n}\n',
    'indents of four': 'agents:\n    muse:\n        keys: [a]\n«→    grok:\n        keys: [new]\n»',
    'a BOM and CRLF': '\uFEFFagents:\r\n  muse:\r\n«→  grok:\r\n    keys: [new]\r\n»',
    'mixed line ends': '# mine\nagents:\r\n  grok:\n    keys:\r\n      - a\r\n«→      - new\r\n»  muse:\n',
    'a name in capitals': 'agents:\n  "@Grok":\n    keys: [a«→, new»]\n',
    'a file with no final newline': 'agents:\n  muse: # last«→\n  grok:\n    keys: [new]»',
    'a marked document':
      '%YAML 1.2\n--- # start\nagents:\n  muse:\n«→  grok:\n    keys: [new]\n»...\n# end\n',
    'comments under the last entry':
      'agents:\n  muse:\n    keys: [a]\n    # toolsets: [board]\n«→  grok:\n    keys: [new]\n»\n# the end\n',
    'a file with no agents yet': '# Mine.\nagents:« {}→» # none\n«→  grok:\n    keys: [new]\n»',
    'a file of comments': '# Mine.«→\nagents:\n  grok:\n    keys: [new]\n»',
    'an empty file': '«→agents:\n  grok:\n    keys: [new]\n»',
    'an entry that lends an anchor':
      'agents:\n  grok:\n    keys: [a«→, new»]\n    toolsets: &usual [mail]\n  muse:\n    toolsets: *usual\n',
    'a list that is an alias': 'agents:\n  muse:\n    keys: &old [a]\n  grok:\n    keys: «*old→[a, new]»\n',
    'an entry that is an alias':
      'agents:\n  muse: &slow {sends_per_hour: 5}\n  grok:« *slow→» # too\n«→    sends_per_hour: 5\n    keys: [new]\n»',
  });
});

describe('a key is taken, and every comment left, from', () => {
  edits(withoutKey('old'), {
    'the start of brackets': 'agents:\n  grok:\n    keys: [«old, →»a] # two\n',
    'the middle of brackets': 'agents:\n  grok:\n    keys: [a, «old, →»b]\n',
    'the end of brackets': 'agents:\n  grok:\n    keys: [ a«, "old"→» ]\n',
    'brackets that it has to itself': 'agents:\n  grok:\n    keys: [«old→»]\n',
    'brackets over several lines': 'agents:\n  grok:\n    keys: [\n      «old, →»# laptop\n      a\n    ]\n',
    'a line of its own': 'agents:\n  grok:\n    keys:\n«      - old\n→»      - a\n',
    'a line with a comment':
      'agents:\n  grok:\n    keys:\n      # first\n      «- old  →»# laptop\n  muse:\n',
    'the last line of the file': 'agents:\r\n  grok:\r\n    keys:«\r\n      - old→»',
    'both places where it is written': 'agents:\n  grok:\n    keys: [«old, →»a«, old→»]\n',
  });
});

describe('a replacement takes the place and the comment of a key in', () => {
  edits(({ keys }) => ({ keys: [...keys.filter((id) => id !== 'old'), 'new'] }), {
    brackets: 'agents:\n  grok:\n    keys: [«old→new», a] # laptop, phone\n',
    dashes: 'agents:\n  grok:\n    keys:\n      - «old→new» # laptop\n      - a # phone\n',
  });
});

describe('new rights leave alone what already says so, in', () => {
  edits(() => ({ sends_per_hour: 50, toolsets: ['board', 'mail'] }), {
    'an entry that has both':
      'agents:\n  grok:\n    sends_per_hour:  «20→50»  # why\n    toolsets: [Mail«→, board»]\n',
    'an entry that needs neither': 'agents:\n  grok: {sends_per_hour: "50", toolsets: [MAIL, board]}\n',
  });
});

test.each([
  'agents:\n  grok:\n    keys: [a] # laptop\n\n  muse:\n',
  'agents:\n  grok: { keys: [a] }\n',
  'agents:\r\n  grok:\r\n    keys:\r\n    - a',
])('disabling and enabling gives back the same bytes: %j', (text) => {
  const disabled = amended(text, () => ({ disabled: true }));
  expect(disabled).toContain('disabled: true');
  expect(amended(disabled, () => ({ disabled: false }))).toBe(text);
});

test.each([
  ['null', '"null"'],
  ['007', '007'],
  ['constructor', 'constructor'],
])('an agent named %s gets an entry', (name, written) => {
  expect(amended('agents:\n', withKey('a'), name)).toBe(`agents:\n  ${written}:\n    keys: [a]\n`);
});

test('an agent with no entry gets none by losing a key, or by being enabled', () => {
  expect(amended('agents: {}\n', () => ({ disabled: false }))).toBe('agents: {}\n');
  expect(amended('agents: {}\n', withoutKey('a'))).toBe('agents: {}\n');
});

test('a change that would reach another agent through an anchor is refused with its line', () => {
  const text = 'agents:\n  chatgpt:\n  Grok:\n    toolsets: &usual [mail]\n  muse:\n    toolsets: *usual\n';
  const home = homeWith(text);
  expect(() => editAllowlist(home, 'grok', () => ({ toolsets: ['mail', 'board'] }))).toThrow(
    /allowlist\.yaml:3: agents\.Grok .*anchor.*--no-allowlist/,
  );
  expect(home.saved()).toBe(text);
});

test('an allowlist that is a link stays one, and keeps its mode', () => {
  const home = homeWith();
  const real = join(home.root, 'kept-in-git.yaml');
  writeFileSync(real, 'agents:\n');
  chmodSync(real, 0o640);
  symlinkSync(real, home.allowlistFile);
  editAllowlist(home, 'grok', withKey('a'));
  expect(lstatSync(home.allowlistFile).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect(readFileSync(real, 'utf8')).toBe('agents:\n  grok:\n    keys: [a]\n');
});

test.each([
  [undefined, ALLOWLIST_TEMPLATE],
  ['', 'agents: {}\n'],
  ['\uFEFF# Mine.\r\n---\r\n', '\uFEFF# Mine.\r\n---\r\nagents: {}\r\n'],
  ['agents: # none\n', 'agents: {} # none\n'],
  ['agents:\n  grok:\n', 'agents:\n  grok:\n'],
])('starting an allowlist from %j keeps what is there', (before, after) => {
  const home = homeWith(before);
  initAllowlist(home);
  expect(home.saved()).toBe(after);
});
