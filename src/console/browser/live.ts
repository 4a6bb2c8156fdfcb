// Keeps the page up to date: asks for the pulse once a second while it is in view, and draws it again when
// that has changed. Each question is answered at once, so no connection is held however many tabs are open.

import { basePath } from './base-path.ts';
import { guardMoved } from './click-guard.ts';
import { carryDrafts } from './drafts.ts';
import { morph } from './morph.ts';

/** The pause grows with the time that the last update took, so that watching a busy relay slows it little. */
const PAUSE = { leastMs: 1000, mostMs: 5000, perMsOfWork: 10 };
const PATIENCE_MS = 15_000;

const STATES = { Live: 'good', Offline: 'warn', 'Signed out': 'bad' };

export async function keepLive(frame: HTMLElement, onDrawn: () => void): Promise<void> {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent over plain HTTP
  document.cookie = `waxbell_zone=${encodeURIComponent(zone)}; Path=${basePath}; Max-Age=31536000; SameSite=Lax`;
  if (frame.dataset.changeToken === undefined) return;
  if (frame.dataset.zone !== zone) frame.dataset.changeToken = '';

  async function update(): Promise<keyof typeof STATES> {
    const token = await get(`${basePath}/pulse`);
    if (!token.ok) return token.status === 401 ? 'Signed out' : 'Offline';
    if ((await token.text()) === frame.dataset.changeToken) return 'Live';

    const page = await pageAt(location.href);
    const fresh = page.getElementById('frame');
    if (!fresh) return 'Offline';
    carryDrafts(page);
    guardMoved(() => morph(frame, fresh));
    document.title = page.title;
    onDrawn();
    return 'Live';
  }

  for (;;) {
    const startedAt = performance.now();
    if (!document.hidden) show(await update().catch(() => 'Offline' as const));
    const earned = PAUSE.perMsOfWork * (performance.now() - startedAt);
    await new Promise((resolve) =>
      setTimeout(resolve, Math.min(PAUSE.mostMs, Math.max(PAUSE.leastMs, earned))),
    );
  }
}

export async function pageAt(url: string): Promise<Document> {
  const answer = await get(url);
  if (!answer.ok) throw new Error(`${url} answered ${answer.status}`);
  return new DOMParser().parseFromString(await answer.text(), 'text/html');
}

function get(url: string): Promise<Response> {
  return fetch(url, { headers: { 'x-requested-with': 'fetch' }, signal: AbortSignal.timeout(PATIENCE_MS) });
}

function show(state: keyof typeof STATES): void {
  const line = document.getElementById('line');
  if (!line || line.textContent === state) return;
  line.textContent = state;
  line.className = STATES[state];
}
