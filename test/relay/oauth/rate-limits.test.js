// What junk from strangers may cost the relay: no lock, and a few lines in the log.

import { expect, onTestFinished, test } from 'vitest';
import { withAccessLock } from '../../../src/relay/access/changes.ts';
import { randomSecret } from '../../../src/relay/access/credentials/credentials.ts';
import { revokeKey } from '../../../src/relay/access/credentials/keys.ts';
import { App, CALLBACK, holderOf, register } from '../../support/oauth.js';
import { LISTED, startRelay } from '../../support/relay.js';

const madeUp = (type) => randomSecret(type).value;

function warnings(relay, words) {
  return relay.logs.map((line) => JSON.parse(line)).filter(({ msg }) => msg.includes(words));
}

/** Resolves once the lock is held, which it then is until the test ends. */
function holdAccessLock({ owner }) {
  return new Promise((locked) => {
    const holding = withAccessLock(
      owner,
      () =>
        new Promise((release) => {
          onTestFinished(() => {
            release();
            return holding;
          });
          locked();
        }),
    );
  });
}

test('made-up and ended codes and tokens are answered while another holds the lock', async () => {
  const relay = await startRelay();
  const app = await App.register(relay);
  const [{ refresh_token }, code] = [await app.signIn(), await app.code()];
  await revokeKey(relay.owner, relay.keys.chatgpt.key_id, LISTED);
  // The first few failures of a minute are written to the activity log.
  for (let i = 0; i < 10; i++) await Promise.all([app.refresh('junk'), app.refresh(refresh_token)]);

  await holdAccessLock(relay);
  const answers = await Promise.all([
    ...[madeUp('code'), code].map((each) => app.redeem(each)),
    ...[madeUp('refresh'), refresh_token].map((each) => app.refresh(each)),
    ...[madeUp('refresh'), refresh_token].map((token) => app.post('/revoke', { token })),
    app.consent('UUUU-UUUU-UUUU'),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 400, 200, 200, 400]);
});

test.each([
  ['wrong tokens', 'a sign-in failed', (_, app) => app.refresh(madeUp('refresh'))],
  ['wrong keys', 'a sign-in failed', (relay) => holderOf(relay, madeUp('key'))],
  [
    'foreign origins',
    'refused for its origin',
    ({ url }) => fetch(`${url}/v1/status`, { headers: { origin: 'https://other.example' } }),
  ],
])('a flood of %s gets ten lines in the log, and hides no other failure', async (_, words, junk) => {
  const relay = await startRelay();
  const app = await App.register(relay);
  for (let i = 0; i < 15; i++) await junk(relay, app);
  expect(warnings(relay, words)).toHaveLength(10);

  await app.redeem(await app.code(), { code_verifier: 'wrong' });
  expect(warnings(relay, 'a sign-in failed').at(-1)).toMatchObject({ step: 'token', agent: 'chatgpt' });
});

test('a 429 is logged, ten times a minute for each step', async () => {
  const relay = await startRelay();
  const app = await App.register(relay);
  for (let i = 0; i < 35; i++) await register(relay, { redirect_uris: [CALLBACK] });
  for (let i = 0; i < 11; i++) await app.consent('UUUU-UUUU-UUUU');
  expect(warnings(relay, 'was throttled')).toMatchObject([
    ...Array(10).fill({ step: 'register', reason: expect.stringContaining('Too many registrations') }),
    { step: 'authorize', reason: expect.stringContaining('Too many wrong codes') },
  ]);
});
