import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { newLaptop } from '../support/laptop.js';

test('a send fails if its connection is closed at once, as by a tunnel to a relay that is down', async () => {
  const tunnel = createServer((socket) => socket.destroy());
  await once(tunnel.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => tunnel.close());
  const env = { WAXBELL_URL: `http://127.0.0.1:${tunnel.address().port}`, WAXBELL_KEY: 'unused' };
  expect(await newLaptop().spawn(['mail', 'send', 'grok', 'Hello'], { env }).ended).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error.* runs\b.*\n$/),
  });
});
