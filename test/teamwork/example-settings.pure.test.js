// config/waxbell.example.yaml shows the settings of every feature, so it loads whole only with teamwork.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { load } from '../support/settings.js';

const env = {
  GROK_BELL: `whsec_${Buffer.alloc(32, 7).toString('base64')}`,
  GROK_TOKEN: 'a-token',
  DATABASE_URL: 'postgres://db.example.com/waxbell',
  SMTP_URL: 'smtps://mail.example.com',
  TEAM_WEBHOOK: 'https://discord.example.com/api/webhooks/1/x',
  TEAM_BOT: 'a-token',
};

describe('the example file', () => {
  const example = readFileSync(new URL('../../config/waxbell.example.yaml', import.meta.url), 'utf8');
  const uncommented = example.replace(/^# (?=[a-z_]+:| )/gm, '');

  test('changes nothing as it stands', () => {
    expect(load(example)).toEqual(load(''));
  });

  test('loads with every line uncommented, and shows the true defaults', () => {
    const { host, port, log_level, gate } = load('');
    const loaded = load(uncommented, { env });
    expect(loaded).toMatchObject({ host, port, log_level, gate, database_url: env.DATABASE_URL });
    expect([...loaded.doorbells.keys()]).toEqual(['grok', 'claude']);
    expect(loaded.alerts.map(({ kind }) => kind)).toEqual(['ntfy', 'smtp']);
  });

  test('loads with any one setting uncommented', () => {
    const blocks = uncommented.match(/^\w.*\n(?: .*\n)*/gm);
    expect(blocks.length).toBeGreaterThan(8);
    for (const block of blocks) expect(() => load(block, { env })).not.toThrow();
  });
});
