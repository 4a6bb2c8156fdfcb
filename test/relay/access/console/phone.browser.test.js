import { expect, test } from 'vitest';
import { addKey } from '../../../../src/relay/access/credentials/keys.ts';
import { button, press, useQuickConsolePages } from '../../../support/console-forms.js';
import { findingsIn } from '../../../support/intruder.js';
import { holderOf } from '../../../support/oauth.js';
import { startRelay, UNLISTED } from '../../../support/relay.js';

const open = useQuickConsolePages();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

test.each([true, false])(
  'on a phone, an agent is added, changed, given a new key and removed (JavaScript: %s)',
  async (javaScriptEnabled) => {
    const relay = await startRelay({ agents: {} });
    const page = await open(relay, { ...PHONE, javaScriptEnabled });
    const shownKey = () => page.locator('.copy code').innerText();
    const follow = (name) => page.getByRole('link', { name }).click();
    const confirm = async (name, answer) => {
      await page.locator('summary', { hasText: name }).click();
      return press(page, answer);
    };

    await page.goto('/access/agents');
    await page.getByLabel('Name').fill('scribe');
    await button(page, 'Add, and show its key').click();
    const first = await shownKey();
    await follow('Done');
    await page.getByLabel('Board').check();
    expect(await press(page, 'Save')).toContain('scribe is changed');

    await follow(/^Replace/);
    await button(page, 'Replace').click();
    const second = await shownKey();
    expect([await holderOf(relay, first), await holderOf(relay, second)]).toEqual(['unauthorized', 'scribe']);
    expect(JSON.stringify([page.url(), await page.context().cookies()])).not.toContain('wxb_key');

    await addKey(relay.owner, 'scribe', UNLISTED);
    await page.goto('/access/audit');
    expect(await confirm('Revoke', /^Yes, revoke/)).toContain('That access is revoked');
    await page.goto('/access/agents/scribe');
    expect(await confirm('Remove', 'Yes, remove for good')).toContain('scribe is removed');
    expect(await findingsIn(relay)).toEqual([]);
  },
);
