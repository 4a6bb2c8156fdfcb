import { expect, test } from 'vitest';
import { sendEmail } from '../../../src/platform/outbound/smtp.ts';
import { startSmtp, startStalledServer } from '../../support/channels.js';

const to = ['me@example.com', 'you@example.com'];

test('an e-mail is plain text, signed in for, and from its first recipient unless told otherwise', async () => {
  const smtp = await startSmtp({ user: 'me@example.com', password: 'p:ss/word' });
  const url = `smtp://me%40example.com:p%3Ass%2Fword@${smtp.host}`;
  const text = '<b>สวัสดี</b>\n.\nBcc: them@example.com';
  expect(await sendEmail({ url, to }, 'Subject', text)).toEqual({ result: 'accepted' });
  await sendEmail({ url, to, from: 'Relay <relay@example.com>' }, 'Subject', text);
  const message = { to, subject: 'Subject', type: 'text/plain; charset=utf-8', text };
  expect(smtp.messages).toEqual([
    { ...message, from: 'me@example.com' },
    { ...message, from: 'relay@example.com' },
  ]);
});

test.each([
  ['smtps', { secure: true }],
  ['smtp', { disabledCommands: [] }],
])('%s:// uses TLS, and checks the certificate unless the URL says otherwise', async (scheme, options) => {
  const smtp = await startSmtp(options);
  const url = `${scheme}://${smtp.host}`;
  expect(await sendEmail({ url, to }, 'Subject', 'text')).toMatchObject({ result: 'failed' });
  expect(smtp.messages).toEqual([]);
  const trusting = `${url}?tls.rejectUnauthorized=false`;
  expect(await sendEmail({ url: trusting, to }, 'Subject', 'text')).toEqual({ result: 'accepted' });
});

test('requireTLS in the URL refuses a server that has none', async () => {
  const smtp = await startSmtp();
  expect(await sendEmail({ url: `${smtp.url}?requireTLS=true`, to }, 'Subject', 'text')).toMatchObject({
    result: 'failed',
  });
  expect(smtp.messages).toEqual([]);
});

test('a refusal is given by its code alone, and says whether it was about this message', async () => {
  const smtp = await startSmtp({ user: 'me', password: 'right', refuse: () => 554 });
  const as = (password) => sendEmail({ url: `smtp://me:${password}@${smtp.host}`, to }, 'Subject', 'text');
  expect(await as('wrong')).toEqual({ result: 'failed', reason: 'SMTP 535', aboutThisMessage: false });
  expect(await as('right')).toEqual({ result: 'failed', reason: 'SMTP 554', aboutThisMessage: true });
});

test.each(['smtp', 'smtps'])('a stop ends a call to a silent server by %s', async (scheme) => {
  const server = await startStalledServer();
  const stopping = new AbortController();
  const outcome = sendEmail({ url: `${scheme}://${server.host}`, to }, 'Subject', 'text', stopping.signal);
  await server.connected;
  stopping.abort();
  expect(await outcome).toEqual({ result: 'failed', reason: 'no answer in time' });
  await server.closed;
});
