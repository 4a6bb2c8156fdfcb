import { renderSVG } from 'uqr';
import { expect, test } from 'vitest';
import { DAY } from '../../../../src/platform/clock.ts';
import { linkTo, signedIn, Visitor } from '../../../support/console.js';
import { intruderOn } from '../../../support/intruder.js';
import { startRelay } from '../../../support/relay.js';

const PAGE = '/access/sign-ins';
const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1';
const linkOn = ({ text }) => /http\S+\/enter\/\w+/.exec(text)[0];

test('use renews a sign-in for up to 90 days, however its row is dated', async () => {
  const relay = await startRelay({ agents: {} });
  const owner = await signedIn(relay);
  const statusAfter = async (ms) => {
    relay.clock.advance(ms);
    return (await owner.get('/pulse')).status;
  };
  for (let day = 6; day < 90; day += 6) expect(await statusAfter(6 * DAY)).toBe(200);
  await intruderOn(relay).change('credentials', { type: 'console' }, { created_at: relay.clock.now() });
  expect([await statusAfter(6 * DAY - 1), await statusAfter(1)]).toEqual([200, 401]);
});

test('a QR code signs in one more device, which can then be signed out alone, with its unused link', async () => {
  const relay = await startRelay({ agents: {} });
  const [desk, phone] = [await signedIn(relay), new Visitor(relay)];
  const shown = await desk.post(`${PAGE}/link`);
  expect(shown.html).toContain(renderSVG(linkOn(shown), { ecc: 'M', border: 4 }));
  expect(shown.text).toContain('works only on this computer');
  await phone.get(linkOn(shown), { 'user-agent': IPHONE });
  const spare = linkOn(await phone.post(`${PAGE}/link`));

  const row = (await desk.get(PAGE)).each('tr').find((each) => each.startsWith('Safari, iPhone'));
  const [id] = /console_\w+/.exec(row);
  expect((await desk.post(`${PAGE}/${id}/sign-out`)).text).toContain('That browser is signed out');
  const answers = [await desk.get('/'), await phone.get('/'), await new Visitor(relay).get(spare)];
  expect(answers.map(({ status }) => status)).toEqual([200, 401, 401]);
  expect((await relay.alerts('access.changed')).at(-1)).toMatchObject({
    change: 'console_signed_out',
    key_id: id,
  });
  expect(await relay.everythingKept()).not.toContain(spare.slice(-40));
});

test('the QR code leads to console_url, and "Sign all out" asks first', async () => {
  const owner = await signedIn(
    await startRelay({ settings: { console_url: 'https://console.example.com' } }),
  );
  const shown = await owner.post(`${PAGE}/link`);
  expect(linkOn(shown)).toMatch(/^https:\/\/console\.example\.com\/enter\//);
  expect(shown.text).not.toContain('works only on this computer');
  expect((await owner.get(PAGE)).each('details').slice(1)).toEqual([
    expect.stringMatching(/^Sign all out .*\? Yes, sign all out$/),
  ]);
});

test('the sign-in pages are in Thai too', async () => {
  const relay = await startRelay({ agents: {} });
  const page = await new Visitor(relay).get(`${await linkTo(relay)}x`, { 'accept-language': 'th-TH' });
  expect(page.each('h1')).toEqual(['ลิงก์นี้ใช้ไม่ได้แล้ว']);
});
