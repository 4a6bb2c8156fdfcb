// Files that LibreOffice, Chromium, zip and tar made, from a sender's disk to an MCP client and the recipient's disk.
// screen/real-files.slow.test.js tries every place where a secret can stand.

import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { makeDocuments, PLACES } from '../../../../bench/files/documents.js';
import { verify } from '../../../../src/index.ts';
import { launchChromium } from '../../../support/browser.js';
import { fileRows, mailAs, NO_FILES, sha256 } from '../../../support/files.js';
import { mcpClient } from '../../../support/mcp.js';
import { startRelay } from '../../../support/relay.js';
import { fakeGithubToken } from '../../../support/secrets.js';

const TIMEOUT_MS = 300_000;
const EXTENSIONS = ['docx', 'xlsx', 'pptx', 'pdf', 'zip', 'tar.gz'];
const SENTENCES = { en: 'Sales rose in the third quarter', th: 'ยอดขายเพิ่มขึ้นในไตรมาสที่สาม' };

/** The twin with a secret is in the other language. */
const orders = EXTENSIONS.flatMap((extension, index) =>
  [false, true].map((secret) => ({
    ...PLACES.find((place) => place.extension === extension),
    secret,
    language: (index + Number(secret)) % 2 ? 'en' : 'th',
  })),
);

async function takeScreenshots() {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 900, height: 160 } });
    const shots = [];
    for (const [language, secret] of [
      ['th', false],
      ['en', true],
    ]) {
      const remark = secret ? `<pre>GITHUB_TOKEN=${fakeGithubToken()}</pre>` : '';
      await page.setContent(`<body style="font-size: 24px"><p>${SENTENCES[language]}</p>${remark}`);
      shots.push({ name: `ภาพ-${language}.png`, language, secret, bytes: await page.screenshot() });
    }
    return shots;
  } finally {
    await browser.close();
  }
}

let files;
beforeAll(async () => {
  files = [...(await makeDocuments(orders, 2)), ...(await takeScreenshots())];
}, TIMEOUT_MS);

test('clean files arrive byte for byte, and a model can read each', { timeout: TIMEOUT_MS }, async () => {
  const relay = await startRelay();
  const clean = files.filter(({ secret }) => !secret);
  const attach = clean.flatMap(({ name, bytes }) => ['--attach', relay.home.write(`out/${name}`, bytes)]);
  const { id, attachments } = await mailAs(relay, 'muse').json(['send', 'grok', 'The figures.', ...attach]);
  expect(attachments).toMatchObject(
    clean.map(({ name, bytes }) => ({ name, sha256: sha256(bytes), scanned: true })),
  );

  const { saved } = await mailAs(relay, 'grok').json(['save', id, '--to', 'in']);
  expect(saved.map(({ path }) => sha256(readFileSync(path)))).toEqual(
    clean.map(({ bytes }) => sha256(bytes)),
  );

  const grok = await mcpClient(2026, relay.url, relay.keys.grok.key);
  for (const { name, bytes, language, content: written } of clean) {
    const { content } = await grok.callTool({ name: 'read_letter', arguments: { id, attachment: name } });
    const { text, download_url } = JSON.parse(content[0].text);
    const sentence = !written
      ? SENTENCES[language]
      : name.endsWith('.xlsx')
        ? written.rows[0][0]
        : written.paragraphs[0];
    expect(text.replace(/\s/g, ''), name).toContain(sentence.replace(/\s/g, ''));
    expect(content.map(({ type }) => type)).toEqual(written ? ['text'] : ['text', 'image']);
    expect(sha256(Buffer.from(await (await fetch(download_url)).arrayBuffer()))).toBe(sha256(bytes));
  }
  expect(await verify((await relay.home.run(['export', 'grok'])).stdout)).toMatchObject({
    valid: true,
    letters: 1,
  });
});

test('the same files with a secret are refused, and nothing of them is stored', {
  timeout: TIMEOUT_MS,
}, async () => {
  const relay = await startRelay();
  const muse = await mcpClient(2025, relay.url, relay.keys.muse.key);
  for (const { name, bytes } of files.filter(({ secret }) => secret)) {
    const attachments = [{ name, base64: bytes.toString('base64') }];
    const { content } = await muse.callTool({
      name: 'send_letter',
      arguments: { to: 'grok', body: 'See.', attachments },
    });
    const { error } = JSON.parse(content[0].text);
    expect(error?.code, name).toBe('leak_detected');
    expect(error.findings[0]).toMatchObject({ field: 'attachments', index: 0 });
  }
  expect([await fileRows(relay), await relay.rows('letters')]).toEqual([NO_FILES, []]);
});
