import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { scrape } from '../support/metrics.js';
import { refusalOf, startRelay } from '../support/relay.js';

test('the metrics count calls by their outcome, and show what the store holds', async () => {
  const relay = await startRelay();
  await relay.as('muse').sendLetter({ to: 'grok', body: 'หนึ่ง' });
  await relay.as('muse').sendLetter({ to: 'grok', body: 'two' });
  await refusalOf(relay.as('muse').sendLetter({ to: 'nobody', body: 'three' }));

  expect(await scrape(relay)).toMatchObject({
    'waxbell_calls_total{agent="muse",tool="send_letter",outcome="ok"}': 2,
    'waxbell_calls_total{agent="muse",tool="send_letter",outcome="unknown_recipient"}': 1,
    'waxbell_call_seconds_count{tool="send_letter"}': 3,
    'waxbell_letters{box="grok"}': 2,
    'waxbell_unread_letters{box="grok"}': 2,
    'waxbell_unread_bytes{box="grok"}': 18,
    waxbell_database_up: 1,
  });
});

test('a figure that cannot be read is left out, not shown as zero', async () => {
  const relay = await startRelay();
  expect(await scrape(relay)).toHaveProperty('waxbell_undelivered_alerts');
  await relay.edit((db) => db.schema.alterTable('alerts').renameTo('elsewhere'));

  const metrics = await scrape(relay);
  expect(metrics.waxbell_database_up).toBe(0);
  expect(metrics).not.toHaveProperty('waxbell_undelivered_alerts');
});

test('the ports keep apart, and the private one does not follow host', async () => {
  const relay = await startRelay({ settings: { host: 'localhost' } });
  expect(relay.serve.private_url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await fetch(`${relay.url}/metrics`)).status).toBe(404);
  expect((await fetch(`${relay.serve.private_url}/openapi.json`)).status).toBe(404);
});

test('the private port answers only to names that a web page cannot have', async () => {
  const relay = await startRelay({ settings: { console_url: 'https://Console.example.com' } });
  const statusFor = async (host) => {
    const [response] = await once(
      get(`${relay.serve.private_url}/metrics`, { headers: { host } }),
      'response',
    );
    return response.resume().statusCode;
  };
  for (const host of ['localhost:1', '127.0.0.1', '[::1]:8726', 'serve:8726', 'console.example.com'])
    expect(await statusFor(host), host).toBe(200);
  for (const host of ['rebound.example.com', '127.0.0.1.example.com', 'localhost.example.com:8726'])
    expect(await statusFor(host), host).toBe(421);
});

test('a private port that is taken stops the start, and names its variable', async () => {
  const relay = await startRelay();
  const env = { WAXBELL_CONSOLE_PORT: new URL(relay.url).port };
  const { code, stderr } = await relay.home.run(['serve'], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^[^\n]*the port is in use[^\n]*WAXBELL_CONSOLE_PORT\.\n$/);
});
