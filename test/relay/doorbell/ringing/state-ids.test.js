import { expect, test } from 'vitest';
import { MINUTE } from '../../../../src/platform/clock.ts';
import { listBells, setBellsPaused } from '../../../../src/relay/doorbell/manage.ts';
import { relayWithBells } from '../../../support/bells.js';
import { randomWord } from '../../../support/secrets.js';
import { startTarget } from '../../../support/target.js';

/** grok's bells are webhooks to one target, made by `bell(path, settings)`. */
async function grokWith(choose, options) {
  const target = await startTarget(({ url }) => (url.endsWith('failing') ? 503 : 200));
  const bell = (path, more) => ({ kind: 'webhook', url: `${target.url}/${path}`, ...more });
  const { relay, ...moves } = await relayWithBells({ grok: choose(bell) }, options);
  await relay.settle();
  return {
    ...moves,
    relay,
    bell,
    pause: (id) => setBellsPaused(relay.owner, id, true),
    states: async () => (await listBells(relay.owner)).bells.map(({ state }) => state),
    rung: () => target.requests.splice(0).map(({ url }) => url.split('/').at(-1)),
    async configure(...grok) {
      await relay.restart({ doorbells: { grok } });
      await relay.settle();
    },
  };
}

test('the bell after a paused one that is deleted does not inherit its pause', async () => {
  const { bell, pause, configure, states, send, wake, rung } = await grokWith((bell) => [
    bell('a'),
    bell('b'),
  ]);
  await pause('grok/1');
  await configure(bell('b'));
  await send();
  expect([await states(), await wake(), rung()]).toEqual([['ready'], 'automatic', ['b']]);
});

test('retries, a spent budget and what was rung for move with their bells', async () => {
  const three = (bell) => [bell('failing'), bell('thrifty', { rings_per_hour: 1 }), bell('plain')];
  const { relay, bell, configure, states, send, rung } = await grokWith(three);
  await send();
  expect([await states(), rung().length]).toEqual([['retrying', 'over_budget', 'ready'], 3]);

  await configure(bell('new'), ...three(bell).reverse());
  expect([await states(), rung()]).toEqual([['ready', 'ready', 'over_budget', 'retrying'], ['new']]);
  await send();
  await relay.advance(MINUTE);
  expect(rung().sort()).toEqual(['failing', 'new', 'plain']);
});

test('a bell stays itself when its token, text or budget changes, and not when its URL does', async () => {
  const { bell, pause, configure, states, wake } = await grokWith((bell) => [bell('a', { token: 'old' })]);
  await pause('grok/1');
  await configure(bell('a', { token: 'new', text: 'Wake up.', rings_per_day: 5 }));
  expect([await states(), await wake()]).toEqual([['paused'], 'down']);
  await configure(bell('b'));
  expect([await states(), await wake()]).toEqual([['ready'], 'automatic']);
});

test.each([
  ['grok/1', 'ready'],
  ['grok/2', 'paused'],
])('of two bells to one URL, the second is left and edited after a pause of %s: %s', async (id, state) => {
  const { bell, pause, configure, states } = await grokWith((bell) =>
    ['One', 'Two'].map((text) => bell('a', { text })),
  );
  await pause(id);
  await configure(bell('a', { text: 'Two' }));
  expect(await states()).toEqual([state]);
  await configure(bell('a', { text: 'Three' }));
  expect(await states()).toEqual([state]);
});

test('a pause reaches a doorbell that still runs on the settings from before an edit', async () => {
  const { relay, bell, send, rung } = await grokWith((bell) => [bell('a')]);
  relay.home.configure({ doorbells: { grok: bell('b') } });
  await relay.home.json(['bell', 'pause', 'grok']);
  await send();
  expect(rung()).toEqual([]);
  await relay.home.json(['bell', 'resume', 'grok']);
  await relay.settle();
  expect(rung()).toEqual(['a']);
});

test('a pause that is set while no doorbell has ever run belongs to its bell too', async () => {
  const { bell, pause, configure, states } = await grokWith((bell) => [bell('a'), bell('b')], {
    doorbell: false,
  });
  await pause('grok/2');
  await configure(bell('b'), bell('c'));
  expect(await states()).toEqual(['paused', 'ready']);
});

test('state that 0.2.0 stored by position goes to the bell that stands there, and then stays with it', async () => {
  const two = (bell) => [bell('a'), bell('b', { rings_per_hour: 1 })];
  const { relay, bell, configure, states, send, rung } = await grokWith(two);
  await send();
  await relay.stopDoorbell();
  await relay.edit((db) => db.updateTable('bells').set({ fingerprint: null }));
  await relay.edit((db) => db.updateTable('bells').set({ paused_at: 1 }).where('id', '=', 'grok/1'));
  await relay.edit((db) => db.insertInto('bells').values({ id: 'grok/3', paused_at: 1 }));
  expect([await states(), rung().length]).toEqual([['paused', 'over_budget'], 2]);

  await relay.startDoorbell();
  await relay.settle();
  await configure(...two(bell).reverse(), bell('c'));
  expect([await states(), rung()]).toEqual([['over_budget', 'paused', 'ready'], ['c']]);
});

test('a row tells nothing of a URL or token but 16 bits each, and nothing of a variable', async () => {
  const { relay } = await grokWith((bell) => [bell(randomWord(20), { token: randomWord(20) })]);
  expect(await relay.rows('bells')).toMatchObject([{ fingerprint: expect.stringMatching(/^\w{4}\.\w{4}$/) }]);

  const rowsWith = async (HOOK) => {
    Object.assign(relay.deps.env, { HOOK });
    await relay.restart(`doorbells: { grok: { kind: ntfy, url: \${HOOK} } }`);
    await relay.settle();
    return relay.rows('bells');
  };
  const { url } = await startTarget();
  expect(await rowsWith(`${url}/one`)).toEqual(await rowsWith(`${url}/two`));
});
