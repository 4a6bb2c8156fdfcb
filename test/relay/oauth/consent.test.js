import { expect, test } from 'vitest';
import { App, pairingCode, submit, visit } from '../../support/oauth.js';
import { startRelay } from '../../support/relay.js';

const THAI = { 'accept-language': 'th-TH,th;q=0.9,en;q=0.8' };

test('a wrong pairing code stays in its field, as text, also once there have been too many', async () => {
  const relay = await startRelay();
  const app = await App.register(relay);
  let page = await app.authorize();
  for (let guess = 1; guess <= 11; guess++) {
    page = await submit(page, { pairing_code: 'abcd-"><b>', decision: 'allow' });
    expect(page.status).toBe(guess > 10 ? 429 : 400);
    expect(page.text).toContain('name="pairing_code" value="abcd-&quot;&gt;&lt;b&gt;"');
  }
  expect((await submit(page, { pairing_code: await pairingCode(relay), decision: 'allow' })).status).toBe(
    303,
  );
});

test("the consent page and its errors follow the browser's language", async () => {
  const relay = await startRelay();
  const url = new URL((await App.register(relay)).authorizeUrl());
  const post = (fields) =>
    visit(`${relay.url}/authorize`, { method: 'POST', headers: THAI, body: `${url.searchParams}&${fields}` });
  const { text } = await visit(url, { headers: THAI });
  expect(text).toMatch(/<html lang="th">.*อนุญาตให้แอปที่ app\.example/s);
  expect((await post('pairing_code=1')).text).toContain('รหัสจับคู่ไม่ถูกต้อง');
  expect((await post('decision=deny')).text).toContain('คุณปฏิเสธคำขอแล้ว');
  expect((await visit(`${relay.url}/authorize?client_id=x`, { headers: THAI })).text).toContain(
    'รีเลย์ไม่รู้จักแอปนี้',
  );
});
