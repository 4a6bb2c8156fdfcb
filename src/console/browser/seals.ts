// Checks each letter on the page with the portable verifier: the signature, the content's hash, and that the
// page shows what was sealed. It needs no WebCrypto, which a browser withholds over plain HTTP.

import { translate } from '../../platform/messages.ts';
import type { Content, Jwks, SealedLetter } from '../../seal/format.ts';
import { portableCrypto } from '../../seal/portable.ts';
import { SealVerifier } from '../../seal/seal-verifier.ts';
import { basePath } from './base-path.ts';
import { checkFiles } from './files.ts';
import { messages, pageLanguage, problems } from './seal-messages.ts';
import { showsSealedLetter } from './shown-letter.ts';

/**
 * Checks each badge once. If the letter's state changes, its badge gets a new DOM id, so it is replaced and checked
 * again.
 */
export async function checkSeals(): Promise<void> {
  const badges = [...document.querySelectorAll<HTMLElement>('[data-seal]:not([data-checked])')];
  if (badges.length === 0) return;
  const language = pageLanguage();
  const t = translate(messages, language);
  const verifier = new SealVerifier(await fetchJson<Jwks>('/mail/keys.json'), portableCrypto);
  // The newest letter is last, and is the one in view.
  for (const badge of badges.reverse()) {
    const id = encodeURIComponent(badge.dataset.seal ?? '');
    const letter = await fetchJson<SealedLetter>(`/mail/letters/${id}/sealed.json`);
    const card = badge.closest('article') as Element;
    const problem = findProblem(verifier, letter, badge, card);
    if (!problem && letter.content) checkFiles(card, JSON.parse(letter.content).attachments ?? []);
    badge.dataset.checked = '';
    badge.className = `badge ${problem ? 'bad' : 'good'}`;
    badge.textContent = problem ? t.broken(problems[problem][language]) : t.verified;
    badge.title = t.checkedHere;
  }
}

function findProblem(
  verifier: SealVerifier,
  letter: SealedLetter,
  badge: HTMLElement,
  card: Element,
): keyof typeof problems | undefined {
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

  return showsSealedLetter(card, seal, content) ? undefined : 'shown_wrongly';
}

async function fetchJson<T>(path: string): Promise<T> {
  const response = await fetch(basePath + path);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}
