// Setting a list and an expiry, and that only the owner can widen them.

import { expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE } from '../../../src/platform/clock.ts';
import { getAgent, setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { readAllowlist } from '../../../src/relay/access/allowlist/allowlist.ts';
import { acceptFindings, revokeFinding } from '../../../src/relay/audit/settle.ts';
import { backupOf, relayToRestoreInto, restoreInto } from '../../support/backups.js';
import { findingsIn, intruderOn } from '../../support/intruder.js';
import { LISTED, refusalOf, startRelay } from '../../support/relay.js';

async function startWithGuest(profile) {
  const relay = await startRelay();
  await relay.addAgent('ann', { guest: true, talks_to: ['muse'], ...profile });
  return { relay, ann: relay.as('ann'), ends: Date.parse((await getAgent(relay.owner, 'ann')).expires) };
}

const namesOf = async (agent) => (await agent.getStatus()).recipients.map(({ name }) => name);

test('the commands write the allowlist, alert on what they widen, and leave a clean audit', async () => {
  const relay = await startRelay();
  const { home } = relay;
  await home.json(['agent', 'add', 'ann', '--guest', '--talks-to', 'Muse, @grok', '--expires', '2099-01-31']);
  const entry = { guest: true, talks_to: ['muse', 'grok'], expires: '2099-01-31T00:00:00.000Z' };
  expect(readAllowlist(home).get('ann')).toMatchObject(entry);
  expect((await home.run(['agent', 'list'])).stdout).toMatch(
    /ann \(guest\) +enabled +20 +mail +muse,grok +2099/,
  );

  const countAlerts = async () => (await relay.alerts('access.changed')).length;
  const before = await countAlerts();
  await home.json(['agent', 'set', 'ann', '--talks-to', 'muse', '--expires', '2098-01-01']);
  expect(await countAlerts()).toBe(before);

  const freed = await home.json(['agent', 'set', 'ann', '--no-guest', '--no-talks-to', '--expires', 'never']);
  expect([freed.guest, freed.talks_to, freed.expires]).toEqual([undefined, undefined, undefined]);
  expect(home.read('config/allowlist.yaml')).not.toMatch(/guest|talks_to|expires/);
  expect(await findingsIn(relay)).toEqual([]);

  const { text } = (await relay.alerts('access.changed')).find((alert) => alert.change === 'agent_changed');
  const undone = await home.json(/run: waxbell (.*)/.exec(text)[1].split(' '));
  expect(undone).toMatchObject({ guest: true, talks_to: ['muse'], expires: '2098-01-01T00:00:00.000Z' });
});

test('an agent that becomes a guest keeps only mail, and expires in a week', async () => {
  const relay = await startRelay({ agents: { muse: {}, grok: { toolsets: ['mail', 'board'] } } });
  expect(await updateAgent(relay.owner, 'grok', { guest: true, talks_to: ['muse'] }, LISTED)).toMatchObject({
    toolsets: ['mail'],
    expires: iso(relay.clock.now() + 7 * DAY),
  });
  expect(await findingsIn(relay)).toEqual([]);
});

test('what cannot be meant is refused, and changes nothing', async () => {
  const { relay } = await startWithGuest();
  const before = [await relay.rows('agents'), relay.home.read('config/allowlist.yaml')];
  for (const [words, cause] of [
    ['add bob --guest', 'needs a list'],
    ['add bob --guest --talks-to bob', 'needs a list'],
    ['add bob --guest --talks-to ,', 'at least one name'],
    ['add bob --guest --talks-to mues', 'mues in the list'],
    ['add bob --guest --talks-to relay', 'relay in the list'],
    ['add bob --guest --talks-to muse --toolsets mail,board', 'only the toolset mail'],
    ['add bob --expires 2001-01-01', 'already passed'],
    ['add bob --expires soon', 'must be a time'],
    ['set ann --no-talks-to', 'needs a list'],
    ['set ann --toolsets mail,council', 'only the toolset mail'],
    ['set grok --guest', 'needs a list'],
  ]) {
    const { code, stderr } = await relay.home.run(['agent', ...words.split(' ')]);
    expect([words, code > 0, stderr]).toEqual([words, true, expect.stringContaining(cause)]);
  }
  expect([await relay.rows('agents'), relay.home.read('config/allowlist.yaml')]).toEqual(before);
});

test('the owner is told of a list that does not take effect', async () => {
  const { relay } = await startWithGuest();
  const set = async (...words) => (await relay.home.run(['agent', 'set', ...words])).stderr;
  expect(await set('grok', '--talks-to', 'ann')).toContain('until the list of ann also names grok');
  expect(await set('ann', '--talks-to', 'muse,grok', '--no-allowlist')).toContain(
    'the narrower of the two holds',
  );
  expect(await set('ann', '--talks-to', 'muse,grok')).toBe('');
});

test('the owner is warned once, a day ahead; at its expiry a guest is a disabled agent, until it is given longer', async () => {
  const { relay, ann, ends } = await startWithGuest();
  await relay.advance(6 * DAY - MINUTE);
  expect(await relay.alerts('agent.expiring')).toEqual([]);
  await relay.advance(2 * MINUTE);
  await relay.restart();
  await relay.advance(ends - relay.clock.now() - 1);
  expect(await relay.alerts('agent.expiring')).toMatchObject([{ agent: 'ann', expires: iso(ends) }]);
  await ann.getStatus();

  // No chore is due in this millisecond.
  await relay.advance(1);
  expect(await refusalOf(ann.getStatus())).toMatchObject({ code: 'unauthorized' });
  const toAnn = () => relay.as('muse').sendLetter({ to: 'ann', body: 'Still there?' });
  expect(await refusalOf(toAnn())).toMatchObject({ code: 'unknown_recipient' });
  await relay.advance(MINUTE);
  expect((await intruderOn(relay).read('agents', { name: 'ann' })).disabled_at).not.toBeNull();
  await expect(setAgentDisabled(relay.owner, 'ann', false, LISTED)).rejects.toThrow('has expired');
  expect(await findingsIn(relay)).toEqual([]);

  await updateAgent(relay.owner, 'ann', { expires: iso(ends + DAY) }, LISTED);
  await toAnn();
  expect(await ann.getStatus()).toMatchObject({ unread: 1 });
});

test('a later expiry does not enable a guest that the owner disabled', async () => {
  const { relay, ends } = await startWithGuest();
  await relay.advance(8 * DAY);
  await setAgentDisabled(relay.owner, 'ann', true, LISTED);
  const changed = await updateAgent(relay.owner, 'ann', { expires: iso(ends + 9 * DAY) }, LISTED);
  expect(changed.disabled).toBe(true);
});

const WIDENINGS = {
  'a name more': [{ talks_to: 'muse,grok' }, ['also has grok in its list']],
  'a later expiry': [{ expires_at: Date.UTC(2099, 0) }, ['is set to expire at 2099']],
  'a toolset more': [{ toolsets: 'mail,board' }, ['also has the toolset board']],
  'no restriction at all': [
    { guest: 0, talks_to: null, expires_at: null },
    ['is not marked as a guest', 'has no list', 'is set to expire never'],
  ],
};

test.each(Object.keys(WIDENINGS))('a row edited to have %s gives nothing, and is a finding', async (edit) => {
  const [columns, details] = WIDENINGS[edit];
  const { relay, ann } = await startWithGuest();
  await intruderOn(relay).change('agents', { name: 'ann' }, columns);

  expect([await namesOf(ann), await namesOf(relay.as('grok'))]).toEqual([
    ['muse'],
    ['chatgpt', 'muse', 'operator'],
  ]);
  const { id } = await ann.sendLetter({ to: 'muse', body: 'Hello' });
  expect(await relay.as('muse').readLetter({ id })).toMatchObject({ from_kind: 'guest' });
  expect(await getAgent(relay.owner, 'ann')).toMatchObject({ toolsets: ['mail'] });
  expect(await findingsIn(relay)).toMatchObject(
    details.map((words) => ({ code: 'excess_rights', agent: 'ann', detail: expect.stringContaining(words) })),
  );

  await relay.advance(7 * DAY + HOUR);
  await intruderOn(relay).change('agents', { name: 'ann' }, { disabled_at: null });
  expect(await refusalOf(ann.getStatus())).toMatchObject({ code: 'unauthorized' });
});

test('such findings can be revoked one by one, or accepted', async () => {
  const { relay, ann } = await startWithGuest();
  const { read, change } = intruderOn(relay);
  const [row, [columns]] = [await read('agents', { name: 'ann' }), WIDENINGS['no restriction at all']];
  await change('agents', { name: 'ann' }, columns);
  for (const { id } of (await findingsIn(relay)).reverse()) await revokeFinding(relay.owner, id, {});
  expect(await read('agents', { name: 'ann' })).toEqual(row);

  await change('agents', { name: 'ann' }, columns);
  expect((await acceptFindings(relay.owner, 'all')).drift).toEqual([]);
  expect(await namesOf(ann)).toContain('grok');
});

test('narrowing the allowlist by hand holds at once, and a file that then breaks lifts nothing', async () => {
  const { relay, ann } = await startWithGuest({ talks_to: ['muse', 'grok'] });
  const file = 'config/allowlist.yaml';
  relay.home.write(file, relay.home.read(file).replace('[muse, grok]', 'Muse'));
  expect(await namesOf(ann)).toEqual(['muse']);
  for (const broken of ['', 'agents: [']) {
    relay.home.write(file, broken);
    expect(await namesOf(ann)).toEqual(['muse']);
  }
});

test('a process that starts with a broken or empty allowlist is bound by its last readable form', async () => {
  const { relay } = await startWithGuest({ talks_to: ['muse', 'grok'] });
  await intruderOn(relay).change('agents', { name: 'ann' }, WIDENINGS['no restriction at all'][0]);
  const file = 'config/allowlist.yaml';
  const narrowed = relay.home.read(file).replace('[muse, grok]', 'muse');
  relay.home.write(file, '');
  expect((await relay.home.run(['agent', 'list'])).stdout).toMatch(/ann \(guest\) .* muse,grok /);

  relay.home.write(file, narrowed);
  await relay.advance(MINUTE);
  for (const broken of ['', 'agents: [']) {
    relay.home.write(file, broken);
    await relay.advance(MINUTE);
    expect((await relay.home.run(['agent', 'list'])).stdout).toMatch(
      /ann \(guest\) +enabled +20 +mail +muse +\d/,
    );
  }
});

test('a restore does not bring back a wider list or a later expiry', async () => {
  const { relay, ends } = await startWithGuest({ talks_to: ['muse', 'grok'] });
  const backup = await backupOf(relay);
  const narrowed = { talks_to: ['muse'], expires: iso(ends - DAY) };
  await updateAgent(relay.owner, 'ann', narrowed, LISTED);
  const place = await relayToRestoreInto(relay, 'config');
  expect(await restoreInto(place, backup)).toMatchObject({ restricted: ['ann'], findings: [] });
  expect(await getAgent(place.owner, 'ann')).toMatchObject(narrowed);
});
