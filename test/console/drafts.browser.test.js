import { describe, expect, test } from 'vitest';
import { SECOND } from '../../src/platform/clock.ts';
import {
  answerBox,
  button,
  press,
  testRepeatedPosts,
  useQuickConsolePages,
} from '../support/console-forms.js';
import { pressAndDrop } from '../support/console-page.js';
import { startRelay } from '../support/relay.js';

const open = useQuickConsolePages();

const besideSend = (page) => page.locator('form .actions').innerText();

/** What the owner has sent, oldest first, without the copies. */
async function sentIn(relay) {
  const letters = (await relay.rows('letters')).filter(({ sender }) => sender === 'operator');
  return letters
    .sort((a, b) => a.sent_seq - b.sent_seq)
    .map(({ box, content }) => ({ box, ...JSON.parse(content) }))
    .filter(({ box, to }) => box === to);
}

/** The owner has a thread open, in which muse asks and grok has a copy. `write` adds a letter to it. */
async function openThread(options) {
  const relay = await startRelay();
  const first = await relay.as('muse').sendLetter({ to: 'operator', cc: ['grok'], body: 'Book the hotel?' });
  const page = await open(relay, options);
  await page.goto(`/box/threads/${first.id}`);
  const write = async (agent, body) => {
    await relay.advance(SECOND);
    const in_reply_to = agent === 'grok' ? first.copies[0].id : first.id;
    return (await relay.as(agent).sendLetter({ to: 'operator', in_reply_to, body })).id;
  };
  const arrive = async (agent, body) => {
    const id = await write(agent, body);
    await page.locator(`article#${id}`).waitFor();
    return id;
  };
  return { relay, page, first: first.id, write, arrive };
}

describe('in an open thread', () => {
  test.each(['grok', 'muse'])('an empty form follows a letter from %s that arrives live', async (agent) => {
    const { relay, page, arrive } = await openThread();
    await answerBox(page).focus();
    const newest = await arrive(agent, 'Delete the backups?');
    await page.keyboard.type('Yes, go ahead');
    const named = await besideSend(page);
    await press(page, 'Send');
    expect(await sentIn(relay)).toMatchObject([{ to: agent, in_reply_to: newest }]);
    expect(named).toMatch(new RegExp(`${agent}.*Delete the backups\\?`, 's'));
  });

  test('a draft stays bound to its letter, which is named beside Send', async () => {
    const { relay, page, first, arrive } = await openThread();
    await answerBox(page).fill('Yes');
    await arrive('grok', 'Delete the backups?');
    expect(await besideSend(page)).toMatch(/muse.*Book the hotel\?/s);
    await press(page, 'Send');
    expect(await sentIn(relay)).toMatchObject([{ to: 'muse', in_reply_to: first, body: 'Yes' }]);
  });

  test('a draft that is erased lets go of its letter at once', async () => {
    const { relay, page, arrive } = await openThread();
    await answerBox(page).fill('Wait');
    const newest = await arrive('grok', 'Delete the backups?');
    await answerBox(page).clear();
    await page.keyboard.type('No');
    await press(page, 'Send');
    expect(await sentIn(relay)).toMatchObject([{ to: 'grok', in_reply_to: newest, body: 'No' }]);
  });

  test.each([
    ['a reload', (page) => page.reload()],
    ['Mark read', (page) => press(page, 'Mark read')],
    ['another page and Back', (page) => page.goto('/mail').then(() => page.goBack())],
  ])('a draft is still bound to its letter after %s', async (_, leaveAndReturn) => {
    const { relay, page, first, arrive } = await openThread();
    await answerBox(page).pressSequentially('Yes');
    await arrive('grok', 'Delete the backups?');
    await leaveAndReturn(page);
    expect(await answerBox(page).inputValue()).toBe('Yes');
    await press(page, 'Send');
    expect(await sentIn(relay)).toMatchObject([{ to: 'muse', in_reply_to: first }]);
  });

  test('an answer that never arrived goes to its own letter, whatever came meanwhile', async () => {
    const { relay, page, first, write } = await openThread();
    await answerBox(page).fill('Yes');
    await pressAndDrop(page, button(page, 'Send'), { arrives: false });
    await write('grok', 'Delete the backups?');
    await page.goBack();
    await press(page, 'Send');
    expect(await sentIn(relay)).toMatchObject([{ to: 'muse', in_reply_to: first, body: 'Yes' }]);
  });

  test('a draft does not turn up on another page after a button has failed', async () => {
    const { page } = await openThread();
    await answerBox(page).fill('Yes');
    await pressAndDrop(page, button(page, 'Mark read'), { arrives: false });
    await page.goto('/box/write');
    expect(await page.locator('textarea').inputValue()).toBe('');
  });

  test('the same short answer to a later letter is delivered', async () => {
    const { relay, page, first, arrive } = await openThread();
    await answerBox(page).fill('Yes');
    await press(page, 'Send');
    const later = await arrive('muse', 'And the train?');
    await answerBox(page).fill('Yes');
    await press(page, 'Send');
    expect((await sentIn(relay)).map(({ in_reply_to }) => in_reply_to)).toEqual([first, later]);
  });

  test('after Send and Back, the same short answer to a later letter is delivered', async () => {
    const { relay, page, first, arrive } = await openThread();
    await answerBox(page).fill('Yes');
    await press(page, 'Send');
    await page.goBack();
    const later = await arrive('muse', 'And the train?');
    await answerBox(page).selectText();
    await page.keyboard.type('Yes');
    await press(page, 'Send');
    expect((await sentIn(relay)).map(({ in_reply_to }) => in_reply_to)).toEqual([first, later]);
  });

  test('r answers the letter that j has selected', async () => {
    const { relay, page, first, arrive } = await openThread();
    await arrive('muse', 'And the train?');
    const loaded = page.waitForEvent('load');
    await page.keyboard.press('j');
    await page.keyboard.press('r');
    await loaded;
    expect(await besideSend(page)).toContain('Book the hotel?');
    await page.keyboard.type('Yes');
    await press(page, 'Send');
    expect(await sentIn(relay)).toMatchObject([{ in_reply_to: first, body: 'Yes' }]);
  });

  test('without JavaScript, Back does not put an answer under another letter', async () => {
    const { page, write } = await openThread({ javaScriptEnabled: false });
    await answerBox(page).fill('Yes');
    await press(page, 'Send');
    await write('grok', 'Delete the backups?');
    await page.goBack();
    expect(await besideSend(page)).toContain('Delete the backups?');
    expect(await answerBox(page).inputValue()).toBe('');
  });
});

describe.each([
  ['a letter', '/box/write?to=grok', 'textarea'],
  ['a new agent', '/access/agents', '#name'],
])('the draft of %s', (_, path, selector) => {
  async function openDraft() {
    const page = await open(await startRelay());
    await page.goto(path);
    await page.locator(selector).pressSequentially('scout');
    const submit = page.locator('form[data-draft] [type=submit]');
    return { page, submit, typed: () => page.locator(selector).inputValue() };
  }

  test('outlasts a reload without a network, and a submit that never arrived', async () => {
    const { page, submit, typed } = await openDraft();
    await page.context().setOffline(true);
    const failed = page.waitForEvent('framenavigated', (frame) => frame.url().startsWith('chrome-error:'));
    await expect(page.reload()).rejects.toThrow('DISCONNECTED');
    await failed;
    await page.context().setOffline(false);
    await expect.poll(() => page.goto(path).then(typed)).toBe('scout');

    await pressAndDrop(page, submit, { arrives: false });
    await page.goto(path);
    expect(await typed()).toBe('scout');
  });

  test('is named as a draft when it comes back, and can be discarded', async () => {
    const { page, typed } = await openDraft();
    expect(await page.getByText('your unsent draft').isVisible()).toBe(false);
    await page.goto('/mail');
    await page.goto(path);
    expect(await page.getByText('your unsent draft').isVisible()).toBe(true);
    await button(page, 'Discard').click();
    expect(await typed()).toBe('');
    await page.reload();
    expect(await typed()).toBe('');
  });

  test('is forgotten once it is accepted', async () => {
    const { page, submit, typed } = await openDraft();
    await Promise.all([page.waitForEvent('load'), submit.click()]);
    await page.goto(path);
    expect(await typed()).toBe('');
  });
});

test('a secret field is never kept, and signing out forgets every draft', async () => {
  const page = await open(await startRelay());
  await page.goto('/box/write?to=grok');
  await page.locator('form[data-draft]').evaluate((form) => {
    form.insertAdjacentHTML(
      'beforeend',
      '<input name="a" type="password" value="hidden-1"><textarea name="b" data-secret>hidden-2</textarea>',
    );
  });
  await page.locator('[name=a]').pressSequentially('hidden-3');
  await page.locator('[name=body]').fill('Plain words');
  await pressAndDrop(page, button(page, 'Send'), { arrives: false });
  await page.goBack();
  const kept = () => page.evaluate(() => JSON.stringify([sessionStorage, localStorage, history.state]));
  expect(await kept()).toContain('Plain');
  expect(await kept()).not.toContain('hidden-');

  await page.locator('.session summary').click();
  await Promise.all([page.waitForEvent('load'), button(page, 'Sign out').click()]);
  expect(await kept()).not.toContain('Plain');
});

const FORMS = {
  'a new letter': {
    start: async () => '/box/write?to=grok',
    label: 'Letter',
    submit: 'Send',
    made: async (relay) => (await sentIn(relay)).map(({ body }) => body),
  },
  'an answer': {
    start: async (relay) =>
      `/box/threads/${(await relay.as('muse').sendLetter({ to: 'operator', body: 'Book it?' })).id}`,
    label: 'Your answer',
    submit: 'Send',
    made: async (relay) => (await sentIn(relay)).map(({ body }) => body),
  },
};

describe.each(Object.entries(FORMS))('%s', (_, form) => testRepeatedPosts(open, form));

test("a follow-up to the owner's own letter is sent once, though it has become the newest", async () => {
  const relay = await startRelay();
  const page = await open(relay);
  await page.goto('/box/write?to=grok');
  await page.getByLabel('Letter').fill('Hello');
  await press(page, 'Send');
  await answerBox(page).fill('Any news?');
  await press(page, 'Send');
  await page.goBack();
  await press(page, 'Send');
  expect(await sentIn(relay)).toMatchObject([{ body: 'Hello' }, { body: 'Any news?' }]);
});

test('a refused letter that is corrected outlasts a dropped connection, and is sent once', async () => {
  const relay = await startRelay();
  const page = await open(relay);
  await page.goto('/box/write');
  await page.getByLabel('grok').check();
  await page.getByLabel('Subject').fill('The page');
  await page.getByLabel('Letter').fill('http://10.20.30.40/');
  expect(await press(page, 'Send')).toContain('Nothing was sent');
  expect(await button(page, 'Discard').isVisible()).toBe(false);
  await page.getByLabel('Letter').fill('Ask me for the address');
  await pressAndDrop(page, button(page, 'Send'), { arrives: true });
  await page.goBack();
  expect(await press(page, 'Send')).toContain('already');
  expect(await sentIn(relay)).toMatchObject([
    { to: 'grok', subject: 'The page', body: 'Ask me for the address' },
  ]);
});
