// Live updates: polls the change token once a second while the page is visible, and fetches the page again when
// it has changed. No connection is held open, however many tabs there are.

import { basePath } from './base-path.ts';
import { changeAndGuardMovedButtons } from './click-guard.ts';
import { carryDrafts } from './drafts.ts';
import { changeAndExpireFlash } from './flash.ts';
import { morph } from './morph.ts';

/** The pause grows with the time that the last update took, so that watching a busy relay slows it little. */
const PAUSE = { minMs: 1000, maxMs: 5000, perMsOfWork: 10 };
const TIMEOUT_MS = 15_000;

/** `connected` is for a page that gets no updates, and has no label. */
const STATES = { live: 'good', connected: '', offline: 'warn', signedOut: 'bad' };

export async function startLiveUpdates(frame: HTMLElement, onUpdated: () => void): Promise<void> {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent over plain HTTP
  document.cookie = `waxbell_zone=${encodeURIComponent(zone)}; Path=${basePath}; Max-Age=31536000; SameSite=Lax`;
  const isLive = frame.dataset.changeToken !== undefined;
  if (frame.dataset.zone !== zone) frame.dataset.changeToken = '';

  async function update(): Promise<keyof typeof STATES> {
    const token = await get(`${basePath}/pulse`);
    if (!token.ok) return token.status === 401 ? 'signedOut' : 'offline';
    if (!isLive) return 'connected';
    const latest = await token.text();
    if (latest === frame.dataset.changeToken) return 'live';

    const page = await fetchPage(frame.dataset.liveQuery ?? location.href);
    const fresh = page.getElementById('frame');
    if (!fresh) return 'offline';
    // The page that says "Nothing here" has no token, and would be fetched again every second.
    fresh.dataset.changeToken ??= latest;
    carryDrafts(page);
    page.getElementById('flash')?.remove();
    changeAndExpireFlash(() => changeAndGuardMovedButtons(() => morph(frame, fresh)));
    document.title = page.title;
    onUpdated();
    return 'live';
  }

  for (;;) {
    const startedAt = performance.now();
    if (!document.hidden) showState(await update().catch(() => 'offline' as const));
    const pauseMs = Math.max(PAUSE.minMs, PAUSE.perMsOfWork * (performance.now() - startedAt));
    await new Promise((resolve) => setTimeout(resolve, Math.min(PAUSE.maxMs, pauseMs)));
  }
}

/** A 404 is a page too: what the URL showed has been removed. */
export async function fetchPage(url: string): Promise<Document> {
  const response = await get(url);
  if (!response.ok && response.status !== 404) throw new Error(`${url} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

function get(url: string): Promise<Response> {
  return fetch(url, { headers: { 'x-requested-with': 'fetch' }, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

function showState(state: keyof typeof STATES): void {
  const status = document.getElementById('connection');
  const label = status?.dataset[state] ?? '';
  if (!status || status.textContent === label) return;
  status.textContent = label;
  status.className = STATES[state];
  // The style sheet repeats it beside the field that has the focus, since a phone's keyboard hides the rest of the page.
  const isTrouble = state === 'offline' || state === 'signedOut';
  document.documentElement.style.setProperty('--connection', isTrouble ? JSON.stringify(label) : null);
}
