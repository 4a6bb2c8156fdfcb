// Renders someone else's Markdown as HTML that is safe, loads nothing, and hides nothing: the owner must see every word
// that an agent reads. The browser's seal check runs this too, so it uses nothing of Node.

import MarkdownIt, { type Env, type StateCore, type StateInline, type Token } from 'markdown-it';
import type { TextRange } from '../platform/search/fold.ts';

/** Gives the parts of a text to highlight, in order. */
export type FindMarks = (text: string) => TextRange[];

/** A table's short rows are padded with empty cells, so a small source can ask for very many. */
const MAX_PADDED_CELLS = 1000;

// Reference definitions and entities would hide their source. Without the `newline` rule, a paragraph keeps its line
// breaks and indentation. Without `image`, an image is a link after a "!".
const markdown = new MarkdownIt({ html: false, linkify: true }).disable([
  'reference',
  'entity',
  'newline',
  'image',
]);
const { escapeHtml } = markdown.utils;

// A relative link would lead into the console. Addresses stay as they were written.
markdown.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);
markdown.normalizeLink = (url) => url;
markdown.normalizeLinkText = (url) => url;
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

markdown.inline.ruler.before('emphasis', 'multiplication', keepMultiplication);
markdown.core.ruler.push('adapt', adaptBlocks);

Object.assign(markdown.renderer.rules, {
  text: (tokens, index, _, env) => renderText(tokens[index]?.content, env),
  code_inline: (tokens, index, _, env) => `<code>${renderText(tokens[index]?.content, env)}</code>`,
  code_block: (tokens, index, _, env) => renderCode(tokens[index], env),
  fence: (tokens, index, _, env) => renderCode(tokens[index], env),
  link_close: (tokens, index, _, env) => `</a>${renderDestination(tokens, index, env)}`,
} satisfies typeof markdown.renderer.rules);

/** If Markdown would drop any word, such as a table's surplus cell, the text is shown as it was written. */
export function renderMarkdown(source: string, findMarks?: FindMarks): string {
  const text = source.replaceAll('\0', '\ufffd');
  const env = { findMarks, tableCellBudget: MAX_PADDED_CELLS };
  const html = markdown.render(text, env);
  const shown = html.replace(/<li value="(\d+)">|<[^>]*>|&\w+;/g, '$1');
  return wordsOf(shown) === wordsOf(text) ? html : `<p>${renderText(text, env)}</p>`;
}

function wordsOf(text: string): string {
  return text.replace(/[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}]+/gu, '');
}

/** As emphasis, 2*3*4 would read as 234. */
function keepMultiplication(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== '*') return false;
  const [, operator] = /^\d(\*\*?)\d/.exec(state.src.slice(Math.max(0, state.pos - 1), state.pos + 3)) ?? [];
  if (!operator) return false;
  if (!silent) state.pending += operator;
  state.pos += operator.length;
  return true;
}

function adaptBlocks({ tokens }: StateCore): void {
  for (const token of tokens) {
    // A tight list's paragraphs are rendered too, since paragraphs keep white space.
    token.hidden = false;
    // Items keep the numbers that they were given.
    if (token.type === 'list_item_open' && token.info) token.attrSet('value', token.info);
    // The page's own headings come first.
    if (token.type.startsWith('heading')) token.tag = token.tag <= 'h2' ? 'h3' : 'h4';
    // What can scroll sideways must be reachable by keyboard.
    if (token.type === 'table_open') token.attrSet('tabindex', '0');
    // The CSP allows no style attribute.
    const alignment = String(token.attrGet('style')).split(':')[1];
    if (alignment) token.attrs = [['class', `align-${alignment}`]];
    for (const link of token.children?.filter(({ type }) => type === 'link_open') ?? []) {
      link.attrSet('rel', 'noreferrer');
      link.attrSet('target', '_blank');
    }
  }
}

function renderText(text = '', env?: Env): string {
  const marks = (env?.findMarks as FindMarks | undefined)?.(text) ?? [];
  const cuts = [0, ...marks.flatMap(({ start, end }) => [start, end])];
  const pieces = cuts.map((cut, index) => escapeHtml(text.slice(cut, cuts[index + 1])));
  return pieces.map((piece, index) => (index % 2 ? `<mark>${piece}</mark>` : piece)).join('');
}

function renderCode(token?: Token, env?: Env): string {
  const language = token?.info.trim() ? `<small>${renderText(token.info, env)}</small>` : '';
  return `<pre tabindex="0">${language}<code>${renderText(token?.content, env)}</code></pre>`;
}

/** A link's words may say anything, so its address is shown after them. */
function renderDestination(tokens: Token[], closeIndex: number, env?: Env): string {
  let index = closeIndex;
  while (tokens[index]?.type !== 'link_open') index--;
  const link = tokens[index] as Token;
  if (link.info === 'auto') return '';
  const destination = [link.attrGet('href'), link.attrGet('title')].filter(Boolean).join(' ');
  return ` <span class="faint">(${renderText(destination, env)})</span>`;
}
