import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Refusal } from '../../../src/platform/errors.ts';
import {
  bytesUpTo,
  createArgumentParser,
  createToolArgumentParser,
  textUpTo,
} from '../../../src/platform/tools/arguments.ts';

const read = createArgumentParser(
  z.object({
    body: bytesUpTo(12),
    subject: textUpTo(3).optional(),
    in_reply_to: z.string().max(5).optional(),
    limit: z.int().min(1).max(100).optional(),
    quiet: z.boolean().optional(),
    ids: z.array(z.string()).min(1).max(2).optional(),
    folder: z.enum(['unread', 'all']).optional(),
  }),
);

function refusalOf(sent) {
  try {
    read(sent);
  } catch (error) {
    expect(error).toBeInstanceOf(Refusal);
    return error.toJSON().error;
  }
}

test.each([
  [{ limit: '10' }, { limit: 10 }],
  [{ limit: ' 10.0 ' }, { limit: 10 }],
  [{ quiet: 'false' }, { quiet: false }],
  [{ quiet: ' True' }, { quiet: true }],
  [{ quiet: 0 }, { quiet: false }],
  [{ ids: '["a", "b"]' }, { ids: ['a', 'b'] }],
  [{ ids: 'a' }, { ids: ['a'] }],
  [{ ids: '[a' }, { ids: ['[a'] }],
  [{ ids: [7] }, { ids: ['7'] }],
  [{ folder: ' ALL ' }, { folder: 'all' }],
  [{ inReplyTo: 'a' }, { in_reply_to: 'a' }],
  [{ in_reply_to: null, inReplyTo: 'a' }, { in_reply_to: 'a' }],
  [{ in_reply_to: '', inReplyTo: 'a' }, { in_reply_to: 'a' }],
  [{ subject: '🔔🔔🔔' }, { subject: '🔔🔔🔔' }],
  [{ subject: null, limit: null, quiet: null, ids: null }, {}],
  [{ subject: '', limit: '', quiet: '', ids: '', folder: '' }, {}],
  [{ from: 'operator' }, {}],
])('%j is read as %j', (sent, understood) => {
  expect(read({ body: 'hi', ...sent })).toStrictEqual({ body: 'hi', ...understood });
});

test('the arguments may come as one JSON string', () => {
  expect(read('{"body": "hi", "limit": "3"}')).toEqual({ body: 'hi', limit: 3 });
});

test.each(['', ' 007 ', 'null', 'false', '["a"]', '{"a":1}', '\0\r\n'])(
  'the text %j stays as it is',
  (body) => {
    expect(read({ body })).toEqual({ body });
  },
);

test.each([
  [{ body: null }, 'body is required'],
  [{ body: { text: 'hi' } }, 'body must be text'],
  [{ limit: 'ten' }, 'limit must be a whole number'],
  [{ limit: '1.5' }, 'limit must be a whole number'],
  [{ limit: true }, 'limit must be a whole number'],
  [{ limit: '0' }, 'limit must be at least 1'],
  [{ limit: 101 }, 'limit must be at most 100'],
  [{ quiet: 'maybe' }, 'quiet must be true or false'],
  [{ folder: 'spam' }, 'folder must be one of: unread, all'],
  [{ ids: [] }, 'ids must not be empty'],
  [{ ids: [{}] }, 'ids.0 must be text'],
  [{ in_reply_to: 'abcdef' }, 'in_reply_to must have at most 5 characters'],
])('%j is refused, unquoted: %s', (sent, reason) => {
  expect(refusalOf({ body: 'hi', ...sent })).toEqual({
    code: 'invalid_argument',
    message: `${reason}. Correct this and call again.`,
  });
});

test.each([
  [{ body: 'สวัสดี' }, 12],
  [{ subject: 'abcd' }, 3],
  [{ ids: ['a', 'b', 'c'] }, 2],
])('%j is too large, and told the limit', (sent, limit) => {
  expect(refusalOf({ body: 'hi', ...sent })).toMatchObject({ code: 'too_large', limit });
});

test.each([[[]], ['hello'], [7]])('%j is not an object of arguments', (sent) => {
  expect(refusalOf(sent).message).toMatch(/^The arguments must be a JSON object/);
});

test('whatever is sent is understood or refused, and never crashes the reader', () => {
  const names = fc.constantFrom('body', 'limit', 'quiet', 'ids', 'folder', '__proto__', 'toString');
  fc.assert(
    fc.property(fc.dictionary(names, fc.oneof(fc.jsonValue(), fc.json())), (sent) => {
      expect([undefined, 'invalid_argument', 'too_large']).toContain(refusalOf(sent)?.code);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a list that is too long is refused before any item is read', () => {
  const ids = Object.defineProperty(['a', 'b', 'c'], 0, { get: () => expect.unreachable() });
  expect(refusalOf({ body: 'hi', ids })).toMatchObject({ code: 'too_large', limit: 2 });
});

describe('an unknown argument', () => {
  const names = ['id', 'body', 'in_reply_to', 'required_labels'];
  const input = z.object(Object.fromEntries(names.map((name) => [name, z.string().optional()])));
  const [reading, writing] = [true, false].map((readOnlyHint) =>
    createToolArgumentParser({ input, annotations: { readOnlyHint } }),
  );

  test.each([
    ['bdoy', 'body'],
    ['Body', 'body'],
    ['replyTo', 'in_reply_to'],
    ['labels', 'required_labels'],
    ['task_id', 'id'],
  ])('%s is nearest to %s', (name, nearest) => {
    expect(() => writing({ [name]: 'a' })).toThrow(
      `${name} is not a known argument. Did you mean ${nearest}?`,
    );
  });

  test.each([false, 0, [null]])('counts with the value %j', (value) => {
    expect(() => writing({ urgent: value })).toThrow('urgent is not a known argument');
  });

  test('may be a second spelling, if that has another value', () => {
    expect(writing({ in_reply_to: 'a', inReplyTo: 'a' }).args).toEqual({ in_reply_to: 'a' });
    expect(() => writing({ in_reply_to: 'a', inReplyTo: 'b' })).toThrow('inReplyTo');
  });

  test('is quoted only if it looks like a name, and only the first ten are', () => {
    expect(reading({ 'my pin is 4821': 1, x9Kq2LmP7: 1 }).ignored).toEqual(Array(2).fill('(not a name)'));
    const many = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`field${index}`, 1]));
    expect(reading(many).ignored).toEqual(Object.keys(many).slice(0, 10));
  });
});
