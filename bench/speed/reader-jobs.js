// Two jobs of an assistant, played through an MCP client, with what each costs in calls and bytes of result text.
// `send(from, draft)` delivers the mail beforehand, and is not counted. The reader is grok.

import { prose } from './letters.js';

export const BARS = { catchUpCalls: 8, bytesPerBodyByte: 1.5, findLineCalls: 2 };

const LETTERS = 40;
const BODY_BYTES = 700;
const WRITERS = ['muse', 'chatgpt', 'claude'];
const SUBJECTS = [
  'Quarterly report',
  'Hotel in Chiang Mai',
  'Release 2.4',
  'ใบเสนอราคา',
  'Hiring plan',
  'Invoices',
];

const bytesOf = (text) => Buffer.byteLength(text);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function meter(client) {
  const cost = { calls: 0, bytes: 0 };
  async function call(name, args) {
    const { content, isError } = await client.callTool({ name, arguments: args });
    if (isError) throw new Error(`${name} failed: ${content[0].text}`);
    cost.calls++;
    cost.bytes += bytesOf(content[0].text);
    return JSON.parse(content[0].text);
  }
  return { cost, call };
}

/** Reads 40 letters in 6 threads, half of which are groups, answers each thread, and leaves nothing unread. */
export async function catchUp(client, send) {
  const [bodies, lastInThread] = [[], []];
  for (let number = 0; number < LETTERS; number++) {
    const thread = number % SUBJECTS.length;
    const body = `${prose(number, BODY_BYTES - 3)} ${String(number).padStart(2, '0')}`;
    const draft = { to: 'grok', cc: thread % 2 ? ['operator'] : [], subject: SUBJECTS[thread], body };
    const sent = await send(WRITERS[thread % WRITERS.length], {
      ...draft,
      in_reply_to: lastInThread[thread],
    });
    lastInThread[thread] = sent.id;
    bodies.push(body);
  }

  const { cost, call } = meter(client);
  const pages = [await call('list_inbox', { bodies: true })];
  while (pages.at(-1).next_cursor) pages.push(await call('list_inbox', { cursor: pages.at(-1).next_cursor }));
  const letters = pages.flatMap((page) => page.letters);
  let marked = 0;
  for (const { id } of new Map(letters.map((letter) => [letter.thread, letter])).values()) {
    const reply = { in_reply_to: id, reply_all: true, mark_read: true, body: 'Checked: the totals agree.' };
    marked += (await call('send_letter', reply)).marked;
  }
  if (marked !== LETTERS || letters.map(({ body }) => body).join() !== bodies.join())
    throw new Error('The reader did not get and mark every letter.');

  return {
    ...cost,
    bodyBytes: sum(bodies.map(bytesOf)),
    fieldBytesPerLetter: sum(letters.map((each) => bytesOf(JSON.stringify({ ...each, body: '' })))) / LETTERS,
    noticeBytesPerPage: sum(pages.map(({ notice }) => bytesOf(notice))) / pages.length,
  };
}

/** Finds the one error in a log of 200 KB, and reads the lines after it. */
export async function findLine(client, send) {
  const lines = Array.from({ length: 5000 }, (_, number) => `step ${number} of the nightly import is done`);
  lines.splice(4200, 0, 'ERROR the ledger does not balance', 'cause: invoice 7731 is counted twice');
  await send('muse', { to: 'grok', subject: 'Import log', body: lines.join('\n') });

  const { cost, call } = meter(client);
  const [{ id, match }] = (await call('list_inbox', { query: 'error ledger' })).letters;
  const { body } = await call('read_letter', { id, offset: match.offset, max_chars: 1000 });
  if (!body.includes(`${lines[4200]}\n${lines[4201]}`)) throw new Error('The reader did not find the line.');
  return cost;
}
