// Checks a letter's files against the hashes in its verified seal, and keeps a file field within its limits.

import type { Attachment } from '../../seal/format.ts';
import { portableCrypto } from '../../seal/portable.ts';
import { fileMessages, pageLanguage } from './seal-messages.ts';
import { findParts } from './shown-letter.ts';

/** A page downloads this much unasked, since it may be on a phone's connection. Other files keep their buttons. */
let unaskedBytesLeft = 8 * 1024 * 1024;

/** A card's copies have the same files, so only the first call for a card does anything. */
export function checkFiles(card: Element, files: Attachment[]): void {
  for (const [position, link] of findParts(card, 'file').entries()) {
    const [file, button] = [files[position], link.parentElement?.querySelector('button')];
    if (!file || !button || button.onclick) continue;
    button.onclick = () => checkFile(button, link.getAttribute('href') ?? '', file);
    button.classList.add('ready');
    if (file.size > unaskedBytesLeft) continue;
    unaskedBytesLeft -= file.size;
    button.click();
  }
}

async function checkFile(button: HTMLButtonElement, url: string, { sha256 }: Attachment): Promise<void> {
  button.disabled = true;
  const verdict = await judgeFile(url, sha256).catch(() => undefined);
  button.disabled = false;
  if (!verdict) return;
  const badge = document.createElement('span');
  badge.className = `badge ${verdict === 'intact' ? 'good' : 'bad'}`;
  badge.textContent = fileMessages[verdict][pageLanguage()];
  button.replaceWith(badge);
}

/** Undefined if the file could not be fetched just now. */
async function judgeFile(url: string, sha256: string): Promise<keyof typeof fileMessages | undefined> {
  const response = await fetch(url, { headers: { 'x-requested-with': 'fetch' } });
  // The status of the refusal `tampered`.
  if (response.status === 500) return 'changed';
  if (!response.ok) return undefined;
  return portableCrypto.sha256(new Uint8Array(await response.arrayBuffer())) === sha256
    ? 'intact'
    : 'changed';
}

/** Files over the limits would be uploaded only to be refused. */
export function limitFileFields(): void {
  addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    const { maxFiles, maxBytes, limits = '' } = target.dataset;
    const bytes = [...target.files].reduce((sum, { size }) => sum + size, 0);
    target.setCustomValidity(
      target.files.length > Number(maxFiles) || bytes > Number(maxBytes) ? limits : '',
    );
    target.reportValidity();
  });
}
