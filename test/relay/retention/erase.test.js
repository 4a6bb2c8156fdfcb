import { describe, expect, test, vi } from 'vitest';
import { verify } from '../../../src/index.ts';
import { HOUR, SECOND } from '../../../src/platform/clock.ts';
import { prepareLetter, storeLetter } from '../../../src/relay/mail/send/gate.ts';
import { eraseLetter } from '../../../src/relay/retention/erase/erase.ts';
import { pruneLetters } from '../../../src/relay/retention/prune.ts';
import { relayWithBell } from '../../support/bells.js';
import { seedLetters, signedIn } from '../../support/console.js';
import { onPostgres } from '../../support/home.js';
import { findingsIn, intruderOn } from '../../support/intruder.js';
import { refusalOf, startRelay } from '../../support/relay.js';

const MISTAKE = { to: 'grok', cc: ['chatgpt'], subject: 'Zanzibar', body: 'The quokka costs ฿900.' };

async function postOffice(letter = MISTAKE) {
  const relay = await startRelay({ agents: { muse: {}, grok: {}, chatgpt: {}, claude: {} } });
  const [muse, grok, chatgpt, claude] = ['muse', 'grok', 'chatgpt', 'claude'].map((name) => relay.as(name));
  const { id, copies } = await muse.sendLetter(letter);
  const erase = (letterId) => eraseLetter(relay.owner, letterId);
  return { relay, muse, grok, chatgpt, claude, id, copy: copies?.[0].id, erase };
}

describe('erasing', () => {
  test('takes a letter and its copies from every box, read or not, and says who had fetched it', async () => {
    const { relay, muse, grok, chatgpt, id, copy, erase } = await postOffice();
    const twin = await muse.sendLetter(MISTAKE);
    await grok.readLetter({ id });
    expect(await erase(copy)).toEqual({ erased: [id, copy], fetched_by: ['grok'] });

    expect((await refusalOf(chatgpt.readLetter({ id: copy }))).code).toBe('pruned');
    expect(await grok.listInbox({})).toMatchObject({ unread: 1, letters: [{ id: twin.id }] });
    expect((await muse.listInbox({ folder: 'sent' })).letters.at(-1)).toMatchObject({
      pruned: true,
      read: false,
    });
    const box = await intruderOn(relay).read('boxes', { name: 'chatgpt' });
    const unread_bytes = Buffer.byteLength(MISTAKE.subject + MISTAKE.body);
    expect(box).toMatchObject({ unread: 1, unread_bytes, first_loud: 2, last_loud: 2 });
    expect(await findingsIn(relay)).toEqual([]);

    expect(await erase(id)).toEqual({ erased: [id, copy], fetched_by: ['grok'] });
    const logged = (await relay.activity()).filter(({ event }) => event === 'erase');
    expect(logged).toMatchObject([{ agent: 'operator', letter_ids: [id, copy] }]);
  });

  test('leaves no bell to ring for it', async () => {
    const { relay, post, target } = await relayWithBell({ doorbell: false });
    await eraseLetter(relay.owner, await post());
    await relay.startDoorbell();
    await relay.advance(HOUR);
    expect(target.requests).toEqual([]);
    await post();
    await relay.advance(HOUR);
    expect(target.requests).not.toEqual([]);
  });

  test('leaves nothing of its text or files in a row, the index or a file, also where it was forwarded', async () => {
    const { relay, muse, chatgpt, claude, id, copy, erase } = await postOffice();
    const forward = await chatgpt.sendLetter({ to: 'claude', forward: copy, body: 'Look.' });
    const other = await muse.sendLetter({ to: 'claude', body: 'Any news?' });
    const again = await claude.sendLetter({ in_reply_to: other.id, forward: forward.id, body: 'This.' });
    await claude.markRead({ ids: [forward.id] });
    await seedLetters(relay, Array(20).fill({ body: 'hay' }));
    await relay.advance(2 * SECOND);
    const pages = (await relay.rows('search_pages')).filter(({ postings }) => postings !== '');
    const traces = pages.map(({ segment }) => segment).concat('Zanzibar', 'quokka', 'wombat', 'numbat');
    const tracesIn = (kept) => [...new Set(traces)].filter((trace) => kept.includes(trace));
    expect(tracesIn(await relay.everythingKept())).toEqual(
      expect.arrayContaining([pages[0].segment, 'quokka']),
    );

    const { erased, fetched_by } = await erase(id);
    expect([erased.toSorted(), fetched_by]).toEqual([
      [id, copy, forward.id, again.id].sort(),
      ['chatgpt', 'claude'],
    ]);
    expect(tracesIn(await relay.everythingKept())).toEqual([]);
    expect(await relay.rows('file_pieces')).toEqual([]);
    expect((await claude.readLetter({ id: other.id })).body).toBe('Any news?');
  });

  test('a letter that is already pruned still reaches its copies and forwards', async () => {
    const { relay, grok, id, copy, erase } = await postOffice();
    const forward = await grok.sendLetter({ to: 'claude', forward: id, body: 'Look.' });
    await grok.markRead({ ids: [id] });
    for await (const count of pruneLetters(relay.owner, Infinity, new AbortController().signal))
      expect(count).toBe(1);
    expect(await erase(id)).toEqual({ erased: [id, copy, forward.id], fetched_by: ['grok'] });
  });

  test('a forward, or a reply that took its subject, leaves the original', async () => {
    const { muse, grok, id, erase } = await postOffice();
    const forward = await grok.sendLetter({ to: 'claude', forward: id, body: 'Look.' });
    const reply = await grok.sendLetter({ in_reply_to: id, body: 'Too dear.' });
    await muse.sendLetter({ in_reply_to: reply.id, body: 'It is not.' });
    for (const each of [forward, reply])
      expect(await erase(each.id)).toEqual({ erased: [each.id], fetched_by: [] });
    expect((await grok.readLetter({ id })).body).toBe(MISTAKE.body);
  });

  test('keeps a letter that fails its seal, and says so', async () => {
    const { relay, id, copy, erase } = await postOffice();
    const { read, change } = intruderOn(relay);
    await change('letters', { id: copy }, { content: '{"body":"forged"}' });
    expect(await refusalOf(erase(copy))).toMatchObject({
      code: 'tampered',
      message: expect.stringContaining('nothing was erased'),
    });
    expect((await read('letters', { id })).pruned).toBeNull();
    expect((await refusalOf(erase(id))).message).toContain('except for 1 related letter');
    expect([(await read('letters', { id })).content, (await read('letters', { id: copy })).pruned]).toEqual([
      null,
      null,
    ]);
  });

  test('reports no success while the text is in the files, and is finished by repeating it', async () => {
    const { relay, id, erase } = await postOffice();
    const scrub = vi.spyOn(relay.owner.store, 'scrub').mockResolvedValue(false);
    expect((await refusalOf(erase(id))).message).toContain('such as a backup');
    scrub.mockRejectedValue(new Error('the disk is full'));
    expect((await refusalOf(erase(id))).message).toContain('the disk is full');
    expect((await relay.everythingKept()).includes('quokka')).toBe(!onPostgres());
    scrub.mockRestore();
    await erase(id);
    expect(await relay.everythingKept()).not.toContain('quokka');
  });
});

describe('the subject that the relay copied from an erased letter', () => {
  test('leaves replies and their forwards, which keep their own words and their seals', async () => {
    const { relay, muse, grok, claude, id, copy } = await postOffice();
    const reply = await grok.sendLetter({ in_reply_to: id, body: 'Too dear.' });
    const last = await muse.sendLetter({ in_reply_to: reply.id, body: 'It is not.' });
    const renamed = await grok.sendLetter({ in_reply_to: id, subject: 'Lunch', body: 'At noon?' });
    const other = await claude.sendLetter({ to: 'muse', subject: 'Prices', body: 'Any news?' });
    const answer = { in_reply_to: other.id, subject: 'News', forward: reply.id, body: 'Look.' };
    const forward = await muse.sendLetter(answer);
    const again = await claude.sendLetter({
      to: 'grok',
      forward: forward.id,
      subject: 'Yours?',
      body: 'Well?',
    });
    expect((await claude.readLetter({ id: forward.id })).forwarded).toEqual({
      from: 'grok',
      sent_at: reply.sent_at,
      subject: 'Zanzibar',
      body: 'Too dear.',
    });
    const { head } = (await grok.getStatus({ proof: true })).proof;

    const { stdout } = await relay.home.run(['erase', copy, '--json']);
    expect(JSON.parse(stdout)).toEqual({ erased: [id, copy], fetched_by: [] });
    expect(await relay.everythingKept()).not.toContain('Zanzibar');
    expect(await grok.readLetter({ id: last.id })).toMatchObject({ subject: '', body: 'It is not.' });
    expect((await muse.readLetter({ id: renamed.id })).subject).toBe('Lunch');
    expect(await grok.readLetter({ id: again.id })).toMatchObject({
      subject: 'Yours?',
      forwarded: { subject: 'News', earlier: [{ subject: '', body: 'Too dear.' }] },
    });
    expect(await findingsIn(relay)).toEqual([]);
    const exported = (await relay.home.run(['export', 'grok'])).stdout;
    expect(await verify(exported, { head })).toMatchObject({ valid: true, letters: 3 });
  });

  test('cannot be guessed afterwards, nor removed by an edit of the database', async () => {
    const { relay, muse, grok, id, erase } = await postOffice();
    const { read, change } = intruderOn(relay);
    const reply = await grok.sendLetter({ in_reply_to: id, body: 'Too dear.' });
    const { content } = await read('letters', { id: reply.id });
    const edited = JSON.stringify({ ...JSON.parse(content), subject: '', subject_of: undefined });
    await change('letters', { id: reply.id }, { content: edited });
    expect((await refusalOf(muse.readLetter({ id: reply.id }))).code).toBe('tampered');

    await change('letters', { id: reply.id }, { content: content.replace('dear', 'cheap') });
    expect((await refusalOf(erase(id))).message).toContain('except for 1 related letter');
    await change('letters', { id: reply.id }, { content });
    await erase(id);
    expect((await muse.readLetter({ id: reply.id })).body).toBe('Too dear.');
    expect(await relay.everythingKept()).not.toContain(JSON.parse(content).salt);
  });

  test('does not hide the copy of a reply in which an erasure that was cut off has left it', async () => {
    const { relay, grok, id, erase } = await postOffice();
    const { read, change } = intruderOn(relay);
    const reply = await grok.sendLetter({ in_reply_to: id, reply_all: true, body: 'Too dear.' });
    const copy = { id: reply.copies[0].id };
    const { content } = await read('letters', copy);
    await erase(id);
    await change('letters', copy, { content });
    expect((await erase(reply.id)).erased).toEqual([reply.id, copy.id]);
  });

  test('is left out of a letter that was being scanned meanwhile', async () => {
    const { relay, muse, grok, id, erase } = await postOffice();
    const reply = await grok.sendLetter({ in_reply_to: id, body: 'Too dear.' });
    const drafts = [{ in_reply_to: id }, { in_reply_to: reply.id }, { to: 'grok', forward: reply.id }];
    const sender = { agent: 'muse', sendsPerHour: 20 };
    const prepared = await Promise.all(
      drafts.map((draft) => prepareLetter(relay.owner, sender, { ...draft, body: 'Late.' })),
    );
    expect(prepared.map(({ subject }) => subject)).toEqual(Array(3).fill('Zanzibar'));
    await erase(id);
    for (const letter of prepared) {
      const { receipt } = await relay.owner.store.write((tx) => storeLetter(relay.owner, tx, letter));
      expect(await muse.readLetter({ id: receipt.id })).toMatchObject({ subject: '', body: 'Late.' });
    }
    expect(await relay.everythingKept()).not.toContain('Zanzibar');
  });
});

test('the command refuses an id that no letter has', async () => {
  const { relay } = await postOffice();
  expect(await relay.home.run(['erase', 'ltr_nope'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no letter with that id'),
  });
});

test('the console shows who fetched a letter, and asks before it erases, in both languages', async () => {
  const { relay, grok, id } = await postOffice();
  const owner = await signedIn(relay);
  await relay.advance(5 * SECOND);
  await grok.readLetter({ id });
  await grok.sendLetter({ in_reply_to: id, body: 'Too dear.' });
  await grok.sendLetter({ to: 'claude', forward: id, body: 'Look.' });
  const thread = await owner.get(`/mail/threads/${id}`);
  expect(thread.each('ol')[0]).toContain('Fetched +5 s');
  expect(thread.each('blockquote')).toEqual([expect.stringMatching(/^Forwarded from muse .* quokka/)]);

  const path = thread.link('Erase');
  expect((await owner.get(path)).text).toMatch(/Already fetched by grok/);
  expect((await owner.get(path, { 'accept-language': 'th' })).text).toContain('grok รับจดหมายไปแล้ว');
  expect((await grok.readLetter({ id })).body).toBe(MISTAKE.body);

  const after = await owner.post(path, {});
  expect(after.text).toMatch(/Erased 3 letters\. Already fetched by grok.*Erased unread.*Too dear/);
  expect(after.html).not.toMatch(/Zanzibar|quokka/);
});
