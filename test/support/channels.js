// Stand-ins for the services that take alerts, each keeping to that service's documented limits.

import { once } from 'node:events';
import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';
import { startTarget } from './target.js';

/** `receive` gives the message that a request makes, or the status that refuses it. */
async function startService(receive) {
  const messages = [];
  const target = await startTarget((request) => {
    const message = receive(request);
    if (typeof message === 'number') return message;
    messages.push(message);
    return 200;
  });
  return Object.assign(target, { messages });
}

export function startDiscord() {
  return startService(({ url, headers, body }) => {
    if (!/^DiscordBot \(.+, .+\)/.test(headers['user-agent'])) return 403;
    const { content, allowed_mentions } = JSON.parse(body);
    if (!content || content.length > 2000) return 400;
    const pings = allowed_mentions?.parse?.length === 0 ? null : content.match(/@everyone|@here|<@&?\d+>/g);
    return { text: content, pings: pings ?? [], confirmed: /[?&]wait=true(&|$)/.test(url) };
  });
}

export function startSlack() {
  return startService(({ body }) => {
    const { text, mrkdwn = true } = JSON.parse(body);
    if (!text) return 400;
    const shown = text
      .slice(0, 40_000)
      .replaceAll('&lt;', '<')
      .replaceAll('&gt;', '>')
      .replaceAll('&amp;', '&');
    return { text: shown, pings: text.match(/<[^>]*>/g) ?? [], formatted: mrkdwn };
  });
}

export function startNtfy() {
  return startService(({ headers, body }) =>
    Buffer.byteLength(body) >= 4096
      ? { attachment: true }
      : { title: decodeHeader(headers.title), text: body, click: headers.click },
  );
}

/** RFC 2047, in base64. */
function decodeHeader(value) {
  return value.replace(/=\?UTF-8\?B\?(.*?)\?=/gi, (_, encoded) => Buffer.from(encoded, 'base64').toString());
}

/** A mail server. `refuse` may give the code with which a message is turned away. */
export async function startSmtp({ user, password, refuse = () => undefined, ...options } = {}) {
  const messages = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    authOptional: !user,
    closeTimeout: 1,
    logger: false,
    onAuth(given, _, done) {
      if (given.username === user && given.password === password) return done(null, { user });
      done(new Error(`${given.password} is not the password`));
    },
    async onData(stream, { envelope }, done) {
      const source = await text(stream);
      const responseCode = refuse(source);
      if (responseCode) return done(Object.assign(new Error('Not taken'), { responseCode }));
      const to = envelope.rcptTo.map(({ address }) => address);
      messages.push({ from: envelope.mailFrom.address, to, ...parseMail(source) });
      done();
    },
    ...options,
  }).on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const host = `127.0.0.1:${server.server.address().port}`;
  return { messages, host, url: `smtp://${host}` };
}

function parseMail(source) {
  const [, head, body] = source.match(/^(.*?)\r\n\r\n(.*)$/s);
  const header = (name) => head.match(new RegExp(`^${name}: (.*)$`, 'im'))[1];
  const decode = {
    '7bit': () => body,
    base64: () => Buffer.from(body, 'base64').toString(),
    'quoted-printable': () =>
      decodeURIComponent(body.replaceAll('=\r\n', '').replaceAll('%', '%25').replaceAll('=', '%')),
  }[header('content-transfer-encoding')];
  return {
    subject: header('subject'),
    type: header('content-type'),
    text: decode().replaceAll('\r\n', '\n').trimEnd(),
  };
}

/** Takes one connection, says `greeting` when it is spoken to, and then nothing. */
export async function startStalledServer(greeting = '') {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const connected = once(server, 'connection').then(([socket]) => {
    onTestFinished(() => socket.destroy());
    return socket.on('error', () => {}).once('data', () => socket.write(greeting));
  });
  const closed = connected.then((socket) => new Promise((resolve) => socket.on('close', resolve)));
  return { host: `127.0.0.1:${server.address().port}`, connected, closed };
}
