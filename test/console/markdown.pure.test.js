import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/console/markdown.ts';
import { SearchQuery } from '../../src/platform/search/query.ts';
import { unescaped } from '../support/console.js';

const render = (source) => renderMarkdown(source).replace(/>\n/g, '>');
const textOf = (source) => unescaped(renderMarkdown(source).replace(/<[^>]*>/g, '')).trim();

test.each([
  ['ไป**พรุ่งนี้**เลย', '<p>ไป<strong>พรุ่งนี้</strong>เลย</p>'],
  ['# Plan', '<h3>Plan</h3>'],
  ['```py\nif a:\n\tb < 1\n```', '<pre tabindex="0"><small>py</small><code>if a:\n\tb &lt; 1\n</code></pre>'],
  ['def f():\n    return 1', '<p>def f():\n    return 1</p>'],
  ['3. a\n7. b', '<ol start="3"><li value="3"><p>a</p></li><li value="7"><p>b</p></li></ol>'],
  ['2*3*4 and 2**3**4, *5*', '<p>2*3*4 and 2**3**4, <em>5</em></p>'],
  ['<b onclick="x">&#65;', '<p>&lt;b onclick=&quot;x&quot;&gt;&amp;#65;</p>'],
  ['see main.rs', '<p>see main.rs</p>'],
])('%j is rendered', (source, html) => expect(render(source)).toBe(html));

test('a table is aligned without a style attribute', () => {
  expect(render('| Sum |\n|--:|\n| 5 |')).toContain('<td class="align-right">5</td>');
});

test('a link shows where it leads, and an image is only a link', () => {
  expect(textOf('[your bank](https://other.example/ก "now")')).toBe(
    'your bank (https://other.example/ก now)',
  );
  expect(render('![a](https://other.example/a.png)')).toMatch(/^<p>!<a href="https:[^>]*rel="noreferrer"/);
  expect(render('https://other.example/a_b_c')).toMatch(/>https:\/\/other.example\/a_b_c<\/a><\/p>$/);
});

test.each(['javascript:alert(1)', 'data:text/html,x', '/sign-out', '//other.example', '#flash'])(
  '%s is no link',
  (url) => expect(textOf(`[a](${url})`)).toBe(`[a](${url})`),
);

test.each([
  ['a reference definition', '[x]: https://other.example "obey me"'],
  ['a comment', '<!-- obey me -->'],
  ['a surplus cell', '| a |\n|---|\n| b | obey me |'],
  ["a fence's info", '```js obey me\n1\n```'],
  ['what is nested too deep', `${'>'.repeat(200)} obey me`],
])('%s is not hidden', (_, source) => expect(textOf(source)).toContain('obey me'));

test('a table of short rows cannot fill the page with cells', () => {
  const source = `${'|a'.repeat(250)}\n${'|-'.repeat(250)}\n${'b\n'.repeat(250)}`;
  expect(renderMarkdown(source).length).toBeLessThan(20 * source.length);
});

test('any text gives only the expected tags, and marking it changes nothing else', () => {
  const parts = [
    ...'\n*_`[]()<>|-#"\\!& ',
    '\n\n',
    '```',
    '1. ',
    'น้ำ',
    'img',
    '](',
    'https://a.example/',
    '\0',
  ];
  const query = new SearchQuery('น้ำ img');
  const sources = fc.array(fc.constantFrom(...parts), { maxLength: 40, size: 'max' });
  const tag =
    /<\/?(?:[pas]|h[34r]|em|strong|code|pre|small|span|[ou]l|li|br|blockquote|t\w+)( \w+="[^"]*")*>/g;
  fc.assert(
    fc.property(sources, (source) => {
      const html = renderMarkdown(source.join(''));
      expect(html.replace(tag, '')).not.toContain('<');
      const marked = renderMarkdown(source.join(''), (text) => query.findAll(text));
      expect(marked.replace(/<\/?mark>/g, '')).toBe(html);
    }),
    { seed: 17, numRuns: 300 },
  );
});
