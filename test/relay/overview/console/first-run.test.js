import { expect, test } from 'vitest';
import { MINUTE } from '../../../../src/platform/clock.ts';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { signedIn } from '../../../support/console.js';
import { LISTED, startRelay } from '../../../support/relay.js';
import { startTarget } from '../../../support/target.js';

async function open(options) {
  const relay = await startRelay(options);
  const owner = await signedIn(relay);
  async function ticked() {
    await relay.advance(MINUTE);
    return (await owner.get('/')).each('li').flatMap((step) => /^(.*?) Done\b/.exec(step)?.[1] ?? []);
  }
  return { relay, owner, ticked };
}

test('assistants count once they have called with what still works, and a letter folds the list', async () => {
  const { relay, owner, ticked } = await open();
  await relay.as('muse').getStatus();
  expect(await ticked()).toEqual([]);
  await relay.as('grok').getStatus();
  expect(await ticked()).toEqual(['Two assistants']);
  await revokeKey(relay.owner, relay.keys.grok.key_id, LISTED);
  expect(await ticked()).toEqual([]);

  expect((await owner.get('/')).html).toContain('class="first-run" open');
  await relay.as('muse').sendLetter({ to: 'operator', body: 'Hello' });
  expect(await ticked()).toEqual(['A first letter']);
  expect((await owner.get('/')).html).toContain('class="first-run">');
});

test('a channel counts while it takes alerts', async () => {
  const target = await startTarget(500);
  const { owner, ticked } = await open({ settings: { alerts: [{ kind: 'ntfy', url: target.url }] } });
  expect(await ticked()).toEqual([]);
  expect((await owner.get('/')).text).toContain('Alerts Failing');
  target.answer = 200;
  await owner.post('/access/alerts/test');
  expect(await ticked()).toEqual(['An alert channel']);
});

test('the check tells this relay from another site, in both languages', async () => {
  const { relay, owner } = await open();
  await relay.reconfigure({ public_url: relay.url });
  expect((await owner.post('/check-public-url')).text).toContain(`${relay.url} led to this relay`);
  expect(relay.home.read('data/checked-url')).toBe(relay.url);

  await relay.reconfigure({ public_url: new URL((await startTarget(404)).url).origin });
  expect((await owner.post('/check-public-url')).text).toContain('does not lead to this relay: HTTP 404');
  const thai = await owner.post('/check-public-url', {}, { 'accept-language': 'th' });
  expect(thai.text).toContain('ที่อยู่นี้ไม่ได้พามายังรีเลย์นี้');
  expect(() => relay.home.read('data/checked-url')).toThrow();
});

test('public HTTPS counts only for the address that passed the check', async () => {
  const { relay, ticked } = await open({ settings: { public_url: 'https://mail.example.com' } });
  expect(await ticked()).toEqual([]);
  // No public name leads to a test's relay, so the check's record is written here.
  relay.home.write('data/checked-url', 'https://mail.example.com');
  expect(await ticked()).toEqual(['Public HTTPS']);
  await relay.reconfigure({ public_url: 'https://other.example.com' });
  expect(await ticked()).toEqual([]);
});
