// Checks each letter on the page with the portable verifier: the signature, the content's hash, and that the
// page shows what was sealed. It needs no WebCrypto, which a browser withholds over plain HTTP.

import type { Content, Jwks, SealedLetter } from '../../seal/format.ts';
import { portableCrypto } from '../../seal/portable.ts';
import { SealVerifier } from '../../seal/seal-verifier.ts';
import { basePath } from './base-path.ts';

const PROBLEMS = {
  malformed: 'it cannot be read',
  unknown_key: 'it is not by a key of this relay',
  bad_signature: 'its signature is wrong',
  content_changed: 'the text was changed',
  content_missing: 'the text was removed',
  misfiled: 'it belongs to another letter',
  shown_wrongly: 'this page shows something else',
};

/**
 * Checks each badge once. If the letter's state changes, its badge gets a new DOM id, so it is replaced and checked
 * again.
 */
export async function checkSeals(): Promise<void> {
  const badges = [...document.querySelectorAll<HTMLElement>('[data-seal]:not([data-checked])')];
  if (badges.length === 0) return;
  const verifier = new SealVerifier(await fetchJson<Jwks>('/mail/keys.json'), portableCrypto);
  // The newest letter is last, and is the one in view.
  for (const badge of badges.reverse()) {
    const id = encodeURIComponent(badge.dataset.seal ?? '');
    const problem = findProblem(verifier, await fetchJson(`/mail/letters/${id}/sealed.json`), badge);
    badge.dataset.checked = '';
    badge.className = `badge ${problem ? 'bad' : 'good'}`;
    badge.textContent = problem ? `Seal broken: ${PROBLEMS[problem]}` : 'Seal verified here';
    badge.title = 'Checked in this browser, against the public keys of the relay';
  }
}

function findProblem(
  verifier: SealVerifier,
  letter: SealedLetter,
  badge: HTMLElement,
): keyof typeof PROBLEMS | undefined {
  const checked = verifier.token('letter+jwt', letter.seal);
  if (typeof checked === 'string') return checked;
  const seal = checked.claims;
  const problem = verifier.content(seal, letter);
  if (problem) return problem;

  const content: Content | undefined = letter.content === undefined ? undefined : JSON.parse(letter.content);
  const { seal: id, box, seq, from, thread } = badge.dataset;
  const matchesPosition =
    id === seal.id && box === seal.box && Number(seq) === seal.seq && from === seal.from;
  if (!matchesPosition || (content && thread !== content.thread)) return 'misfiled';

  return matchesSeal(badge.closest('article'), seal.from, content) ? undefined : 'shown_wrongly';
}

/**
 * Whether the card shows the sealed content. It may omit the subject, which can be the page's heading, and may truncate
 * the body if marked `data-cut`.
 */
function matchesSeal(card: Element | null, from: string, content?: Content): boolean {
  const shown = (part: string) => card?.querySelector(`[data-${part}]`)?.textContent;
  const [subject, body] = [asParsed(content?.subject ?? ''), asParsed(content?.body ?? '')];
  const expected = card?.querySelector('[data-cut]') ? body.slice(0, shown('body')?.length) : body;
  return (
    shown('sender') === from &&
    (shown('author') ?? '') === asParsed(content?.author ?? '') &&
    (shown('subject') ?? subject) === subject &&
    (shown('body') ?? '') === expected
  );
}

/** Text as it comes out of an HTML parser. */
function asParsed(text: string): string {
  return text.replace(/\r\n?/g, '\n').replaceAll('\0', '').toWellFormed();
}

async function fetchJson<T>(path: string): Promise<T> {
  const response = await fetch(basePath + path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}
