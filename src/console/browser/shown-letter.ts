// Compares a letter's card with its sealed content. The body is rendered again here, so its formatting and its links
// are checked as well as its words.

import type { Content, ForwardedLetter, Seal } from '../../seal/format.ts';
import { renderMarkdown } from '../markdown.ts';

type SealedText = Pick<ForwardedLetter, 'from' | 'from_kind' | 'author' | 'subject' | 'body'> &
  Partial<Pick<Content, 'to' | 'cc'>>;

export function showsSealedLetter(card: Element, { from, from_kind }: Seal, content?: Content): boolean {
  if (!content) {
    // A pruned copy may share its card with a copy that has the text, whose own badge vouches for it.
    const hasNoOwnText = !findPart(card, 'body') || card.querySelector('[data-seal][id^=valid-]') !== null;
    return hasNoOwnText && findPart(card, 'from')?.textContent === from;
  }
  const forwarded = content.forwarded ? [content.forwarded, ...(content.forwarded.earlier ?? [])] : [];
  const quotes = [...card.querySelectorAll('.forwarded')];
  const fileNames = (content.attachments ?? []).map(({ name }) => asParsed(name));
  return (
    showsText(card, { ...content, from, from_kind }) &&
    JSON.stringify(findParts(card, 'file').map(({ textContent }) => textContent)) ===
      JSON.stringify(fileNames) &&
    quotes.length === forwarded.length &&
    forwarded.every((letter, index) => showsText(quotes[index] as Element, letter))
  );
}

/** The subject may be left out, since it can be the page's heading. */
function showsText(
  scope: Element,
  { from, from_kind, to = '', cc = [], author = '', subject, body }: SealedText,
): boolean {
  const shows = (part: string, text: string) => (findPart(scope, part)?.textContent ?? '') === asParsed(text);
  return (
    Object.entries({ from, to, cc: cc.join(', '), author }).every(([part, text]) => shows(part, text)) &&
    (!findPart(scope, 'subject') || shows('subject', subject)) &&
    Boolean(findPart(scope, 'guest')) === (from_kind === 'guest') &&
    showsBody(findPart(scope, 'body'), body)
  );
}

function showsBody(shown: HTMLElement | undefined, body: string): boolean {
  const expected = document.createElement('template');
  expected.innerHTML = renderMarkdown(
    body.slice(0, Number(shown?.dataset.cut ?? body.length)),
  ).toWellFormed();
  return shown?.innerHTML.replace(/<\/?mark>/g, '') === expected.innerHTML;
}

function findPart(scope: Element, part: string): HTMLElement | undefined {
  return findParts(scope, part)[0];
}

/** The parts of this card or quote, and not of a quote inside it. */
export function findParts(scope: Element, part: string): HTMLElement[] {
  const parts = [...scope.querySelectorAll<HTMLElement>(`[data-sealed=${part}]`)];
  return parts.filter((each) => each.closest('article, .forwarded') === scope);
}

/** Text as it comes out of an HTML parser. */
function asParsed(text: string): string {
  return text.replace(/\r\n?/g, '\n').replaceAll('\0', '').toWellFormed();
}
