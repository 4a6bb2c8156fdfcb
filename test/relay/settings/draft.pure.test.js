import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { homeAt } from '../../../src/platform/config/home.ts';
import { SettingsDraft } from '../../../src/relay/settings/draft.ts';
import { ref } from '../../support/settings.js';

const PATH = ['doorbells', 'grok'];
const [A, B] = ['a', 'b'].map((name) => ({ kind: 'webhook', url: `http://${name}.test/` }));
const NEW = { kind: 'ntfy', url: 'http://new.test/' };

function draftOf(yaml, dotEnv = '', env = {}) {
  return new SettingsDraft({ home: homeAt('/home'), settings: { env, sources: { yaml, dotEnv } } });
}

const bellsIn = (draft) => [parse(draft.result().yaml)?.doorbells?.grok ?? []].flat();
const commentsIn = (text) => text.match(/# \w+/g) ?? [];

/** Each way to write grok's bells, and what it holds. */
const LAYOUTS = [
  ['an empty file', '', []],
  ['only comments', '# one\n# two', []],
  ['an empty section', 'doorbells: # one\nport: 1 # two\n', []],
  ['empty braces', 'doorbells: {} # one\n', []],
  ['an empty entry', 'doorbells:\n  grok: # one\n  muse: []\n', []],
  ['an empty list', 'doorbells:\n  grok: [] # one\n', []],
  ['JSON', JSON.stringify({ doorbells: { grok: [A, B] } }, null, 2), [A, B]],
  ['one in braces', `doorbells:\n  grok: { kind: webhook, url: "${A.url}" } # one\nport: 1\n`, [A]],
  [
    'one on its own lines',
    `doorbells:\n    grok: # one\n        kind: webhook # two\n\n        # three\n        url: ${A.url} # four\n# five\nport: 1`,
    [A],
  ],
  [
    'a list on its own lines',
    `doorbells:\n  grok:\n    # one\n    - kind: webhook # two\n      url: ${A.url} # three\n    # four\n    - url: ${B.url}\n      kind: webhook # five\n`,
    [A, B],
  ],
  [
    'a list that is not indented',
    `doorbells:\n  grok:\n  - {kind: webhook, url: "${A.url}"} # one\n  - kind: webhook\n    url: ${B.url}\n  muse: [] # two\n`,
    [A, B],
  ],
  [
    'a list in brackets',
    `doorbells:\n  grok: [\n    {kind: webhook, url: "${A.url}"}, # one\n    {kind: webhook, url: "${B.url}"} # two\n  ]\n`,
    [A, B],
  ],
];

const SAVED_AS = { LF: (text) => text, 'a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}` };

describe.each(Object.entries(SAVED_AS))('with %s', (_, save) => {
  test.each(LAYOUTS)(
    '%s takes an addition, an edit and removals, and keeps its comments',
    (_, yaml, bells) => {
      const added = draftOf(save(yaml));
      added.addEntry(PATH, NEW);
      expect(bellsIn(added)).toEqual([...bells, NEW]);
      expect(commentsIn(added.result().yaml)).toEqual(commentsIn(yaml));
      if (save(yaml).includes('\r')) expect(added.result().yaml).not.toMatch(/[^\r]\n/);

      for (const index of bells.keys()) {
        const draft = draftOf(save(yaml));
        draft.editEntry(PATH, index, { url: NEW.url, text: 'Wake: now # please' });
        expect(bellsIn(draft)).toEqual(bells.with(index, { ...A, url: NEW.url, text: 'Wake: now # please' }));
        draft.editEntry(PATH, index, { text: undefined });
        draft.removeEntry(PATH, index);
        expect(bellsIn(draft)).toEqual(bells.toSpliced(index, 1));
        if (bells.length > 1) draft.removeEntry(PATH, 0);
        expect(bellsIn(draft)).toEqual([]);
        expect(commentsIn(draft.result().yaml)).toEqual(commentsIn(yaml));
      }
    },
  );
});

test('an entry that another shares by an anchor is left alone', () => {
  const draft = draftOf('doorbells:\n  grok: &bell {kind: ntfy, url: "http://a.test/"}\n  muse: *bell\n');
  expect(() => draft.editEntry(PATH, 0, { text: 'Hello' })).toThrow('doorbells.grok cannot be changed alone');
});

test('a secret gets a name that neither file nor the environment has, and leaves .env with its last use', () => {
  const yaml = `alerts: [{kind: ntfy, url: ${ref('OLD')}, token: ${ref('SHARED')}}]\nsecret_values: ${ref('SHARED')}\n`;
  const draft = draftOf(yaml, 'OLD=1 # mine\nSHARED=2\nURL=3\n', { URL_2: '4' });
  draft.removeEntry(['alerts'], 0);
  draft.addEntry(['alerts'], { kind: 'ntfy', url: draft.storeSecret('url', "it's # new") });
  expect(draft.result()).toEqual({
    yaml: `alerts: [{kind: ntfy, url: "${ref('URL_3')}"}]\nsecret_values: ${ref('SHARED')}\n`,
    dotEnv: `# mine\nSHARED=2\nURL=3\nURL_3="it's # new"\n`,
  });
});
