import { expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { setAgentDisabled } from '../../../../src/relay/access/agents.ts';
import { MAX_MARKED } from '../../../../src/relay/mail/tools.ts';
import { relayWithBell, relayWithBells } from '../../../support/bells.js';
import { seedLetters, signedIn, unescaped } from '../../../support/console.js';
import { LISTED, startRelay } from '../../../support/relay.js';
import { startTarget } from '../../../support/target.js';

const inboxOf = async (relay, agent) => (await relay.as(agent).listInbox({})).letters;
const tickedOn = ({ html }) =>
  Array.from(html.matchAll(/name="to" value="([^"]*)" checked/g), ([, name]) => name);
const draftOn = ({ html }) => unescaped(/<textarea[^>]*>\n(.*)<\/textarea>/s.exec(html)[1]);

test("a letter to operator rings the owner's bell, and an answer joins its thread and marks it read", async () => {
  const phone = await startTarget();
  const { relay, send } = await relayWithBells({ operator: { kind: 'ntfy', url: phone.url } });
  const id = await send({ to: 'operator', subject: 'Book it?', body: 'จองเลยไหม' });
  await send({ subject: 'Not for the owner' });
  await relay.advance(SECOND);
  expect(phone.requests).toHaveLength(1);

  const owner = await signedIn(relay);
  expect((await owner.get('/box')).each('li')).toEqual([expect.stringContaining('New for you Book it?')]);
  const { hiddenFields } = await owner.get(`/box/threads/${id}`);
  expect((await owner.get('/box?unread=1')).each('nav')[0]).toContain('Your box 1');

  const page = await owner.post('/box/write', { ...hiddenFields, to: 'muse', body: 'จองเลย\r\nThanks' });
  expect(page.text).toContain('Sent to muse. No bell is set for muse');
  expect(page.each('article')).toHaveLength(2);
  const [answer] = await inboxOf(relay, 'muse');
  expect(await relay.as('muse').readLetter({ id: answer.id })).toMatchObject({
    from_kind: 'operator',
    body: 'จองเลย\nThanks',
    thread: id,
    in_reply_to: id,
    seal_valid: true,
  });
  expect((await owner.get('/box?unread=1')).text).toContain('Nothing is unread');
});

test("marking read takes only the letters that were shown, and never an agent's", async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', cc: ['grok'], body: 'One' });
  const owner = await signedIn(relay);
  const { thread, through } = (await owner.get(`/box/threads/${id}`)).hiddenFields;
  await relay.as('muse').sendLetter({ in_reply_to: id, body: 'Two' });

  const page = await owner.post('/box/read', { thread, through }, { from: '/box?unread=1' });
  expect(page.text).toMatch(/^Marked 1 letter read\..*Two/);
  expect(await inboxOf(relay, 'grok')).toHaveLength(1);
  expect((await owner.post('/box/read', { thread, through })).text).toMatch(/^Marked read already/);
});

test('Mark read clears a thread of any length, and Mark all read the whole box', async () => {
  const relay = await startRelay();
  const letter = { to: 'operator', body: 'Report' };
  await seedLetters(relay, [letter, letter, ...Array(MAX_MARKED + 1).fill({ ...letter, thread: 'long' })]);
  const owner = await signedIn(relay);
  const { thread, through } = (await owner.get('/box/threads/long')).hiddenFields;
  expect((await owner.post('/box/read', { thread, through })).text).toMatch(/^Marked 501 letters read/);
  const { hiddenFields } = await owner.get('/box?unread=1');
  expect((await owner.post('/box/read', hiddenFields)).text).toMatch(/^Marked 2 letters read/);
});

test('an answer marks the earlier letters of its thread read, and not one that came after', async () => {
  const relay = await startRelay();
  const letter = { to: 'operator', thread: 'long', body: 'Question' };
  const [, { id }] = await seedLetters(relay, [letter, letter, { ...letter, body: 'Later' }]);
  const page = await (await signedIn(relay)).post('/box/write', { to: 'muse', in_reply_to: id, body: 'Yes' });
  expect(page.each('article').filter((card) => card.includes('New'))).toEqual([
    expect.stringContaining('Later'),
  ]);
});

test("the owner joins the agents' thread, writes to several, and is told how each learns of it", async () => {
  const { relay, send } = await relayWithBells({ grok: { kind: 'webhook', url: (await startTarget()).url } });
  const id = await send({ subject: 'Trip', body: 'Where to?' });
  const owner = await signedIn(relay);
  const form = await owner.get(`/mail/threads/${id}`);
  expect(tickedOn(form)).toEqual(['muse', 'grok']);

  const recipients = ['muse', 'grok', 'chatgpt'].map((name) => ['to', name]);
  const page = await owner.post('/box/write', [
    ...Object.entries(form.hiddenFields),
    ...recipients,
    ['body', 'Nan'],
  ]);
  expect(page.text).toMatch(
    /Sent to 3 recipients\. No bell is set for muse, chatgpt, .* grok will be told\./,
  );
  for (const [, name] of recipients)
    expect((await inboxOf(relay, name)).at(-1)).toMatchObject({
      from: 'operator',
      thread: id,
      subject: 'Trip',
    });
  // The letter that was answered is still unread in its own box.
  expect(await inboxOf(relay, 'grok')).toHaveLength(2);
});

test('nobody is said to be told while its bell fails', async () => {
  const { relay, send } = await relayWithBell({ answer: 500 });
  await send();
  const page = await (await signedIn(relay)).post('/box/write', { to: 'grok', body: 'Hello' });
  expect(page.text).toMatch(/^Sent to grok\. grok cannot be told for now/);
});

test("a guest's words are labelled, forwarded too, and the owner is told why a copy cannot go with them", async () => {
  const relay = await startRelay();
  await relay.addAgent('ann', { guest: true, talks_to: ['muse', 'operator'] });
  const { id } = await relay.as('ann').sendLetter({ to: 'muse', body: 'Hello' });
  await relay.as('muse').sendLetter({ to: 'operator', forward: id, body: 'See this' });
  const owner = await signedIn(relay);
  expect((await owner.get('/mail')).each('li')).toEqual([expect.stringContaining('Guest')]);
  expect((await owner.get(`/mail/threads/${id}`)).each('article')).toEqual([
    expect.stringMatching(/^a ann Guest to muse \S+ An outsider's words.* Hello/),
    expect.stringMatching(
      /^m muse to operator New \S+ See this Forwarded from ann Guest .* An outsider's words/,
    ),
  ]);

  const refused = await owner.post('/box/write', { to: 'ann,grok', body: 'ก' }, { 'accept-language': 'th' });
  expect([refused.status, refused.text]).toEqual([403, expect.stringMatching(/แขก.*ยังไม่ได้ส่ง/)]);
});

test('a refusal still shows the letter that is being answered', async () => {
  const relay = await startRelay();
  const body = `${'Background. '.repeat(50)}Which address?`;
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', body });
  const fields = { to: 'muse', in_reply_to: id, body: 'http://10.20.30.40/' };
  const page = await (await signedIn(relay)).post('/box/write', fields);
  expect([page.status, page.each('article')]).toEqual([422, [expect.stringContaining(body)]]);
});

test('an unread letter far back in a long thread is where its row leads', async () => {
  const relay = await startRelay();
  const since = Array(100).fill({ thread: 'long', body: 'Chatter' });
  const [{ id }] = await seedLetters(relay, [{ thread: 'long', to: 'operator', body: 'For you' }, ...since]);
  const owner = await signedIn(relay);
  const page = await owner.get((await owner.get('/box?unread=1')).link('m muse'));
  const form = await owner.get(page.link('Answer'));
  expect([form.hiddenFields.in_reply_to, tickedOn(form)]).toEqual([id, ['muse']]);
});

test('a form that is posted twice sends once, and one that was edited sends again', async () => {
  const relay = await startRelay({ settings: { gate: { sends_per_hour: 1 } } });
  const owner = await signedIn(relay);
  const fields = { ...(await owner.get('/box/write')).hiddenFields, to: 'grok', subject: '', body: 'Once' };
  await Promise.all([owner.post('/box/write', fields), owner.post('/box/write', fields)]);
  await owner.post('/box/write', { ...fields, body: 'Edited' });
  expect((await inboxOf(relay, 'grok')).map(({ preview }) => preview)).toEqual(['Once', 'Edited']);
  expect((await relay.activity({ agent: 'operator' })).at(-1).key_id).toMatch(/^console_/);
});

test('the gate refuses a leak from the owner too, keeps none of it, and gives the draft back', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const body = '\n</textarea> ดูที่\nhttp://10.20.30.40/admin';
  const refused = await owner.post('/box/write', { to: 'grok', body });
  expect(refused.status).toBe(422);
  expect(refused.each('li')).toEqual([expect.stringMatching(/^address\/\S+ in the letter, at line 3/)]);
  expect(draftOn(refused)).toBe(body);
  expect(tickedOn(refused)).toEqual(['grok']);

  const sent = await owner.post('/box/write', { ...refused.hiddenFields, to: 'grok', body, redact: 'true' });
  expect(sent.text).toContain('with 1 part redacted');
  expect(await relay.everythingKept()).not.toContain('10.20.30.40');
});

test("the owner's repeated leaks raise the alert too, since a sign-in can be in the wrong hands", async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const draft = { to: 'grok', body: 'http://10.20.30.40/' };
  await owner.post('/box/write', { ...draft, redact: 'true' });
  for (let count = 0; count < 4; count++) await owner.post('/box/write', draft);
  expect(await relay.alerts('leak.repeated')).toEqual([]);
  await owner.post('/box/write', draft);
  expect(await relay.alerts('leak.repeated')).toMatchObject([{ agent: 'operator' }]);
});

test('where the settings refuse leaks outright, no redaction is offered', async () => {
  const relay = await startRelay({ settings: { gate: { on_leak: 'refuse' } } });
  const page = await (await signedIn(relay)).post('/box/write', { to: 'grok', body: 'http://10.20.30.40/' });
  expect(page.each('button')).toEqual(['Sign out', 'Discard', 'Send']);
});

test('every other failure names its cause and keeps the draft', async () => {
  const relay = await startRelay();
  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  const owner = await signedIn(relay);
  const fails = async (fields, status, cause) => {
    const draft = { to: 'grok', body: 'My draft', ...fields };
    const page = await owner.post('/box/write', draft);
    expect([page.status, draftOn(page)]).toEqual([status, draft.body]);
    expect(page.text).toContain(cause);
  };
  await fails({ to: 'chatgpt' }, 404, 'is unknown, is disabled');
  await fails({ in_reply_to: 'gone' }, 404, 'are answering does not exist');
  await fails({ to: '' }, 400, 'choose a recipient');
  await fails({ body: ' ' }, 400, 'the letter is empty');
  await fails({ subject: 'ก'.repeat(201) }, 413, 'longer than 200 characters');
  await fails({ body: 'ก'.repeat(90_000) }, 413, 'larger than 256 KiB');
  await relay.edit((db) => db.schema.alterTable('sends').renameColumn('thread', 'elsewhere'));
  await fails({}, 503, 'it will not arrive twice');
  expect(await relay.rows('letters')).toEqual([]);
});
