// A relay with something on every page of the console, in Thai and English.

import { MINUTE } from '../../../src/platform/clock.ts';
import { addKey, revokeKey } from '../../../src/relay/access/credentials/keys.ts';
import { App, holderOf } from '../../support/oauth.js';
import { LISTED, refusalOf, UNLISTED } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';
import { startBoard, WORKER } from './board.js';
import { CORE, contested, membersOf } from './council.js';

const MEMBER = { toolsets: ['mail', 'board', 'council'] };

export async function startBusyRelay() {
  const [working, failing] = [await startTarget(), await startTarget(500)];
  const { relay, muse, grok, builder } = await startBoard({
    agents: {
      muse: MEMBER,
      grok: { ...MEMBER, description: 'ข่าวและการค้นหา' },
      chatgpt: MEMBER,
      builder: WORKER,
    },
    settings: {
      teams: { core: CORE },
      doorbells: { grok: { kind: 'webhook', url: working.url }, muse: { kind: 'ntfy', url: failing.url } },
      alerts: [{ kind: 'webhook', url: working.url }],
    },
  });

  const { id } = await relay.as('muse').sendLetter({
    to: 'grok',
    cc: ['operator'],
    subject: 'แผนเที่ยวเชียงใหม่',
    body: '# Plan\n\n- [Hotels](https://example.com/hotels)\n\n```js\nbook(2);\n```',
    attachments: [{ name: 'plan.txt', text: 'วันแรก ดอยสุเทพ' }],
  });
  await relay.as('grok').sendLetter({ to: 'muse', in_reply_to: id, body: 'ได้เลย' });
  await refusalOf(relay.as('grok').sendLetter({ to: 'muse', body: 'http://10.20.30.40/admin' }));

  await muse.finish({ needs_review: true });
  await grok.requestInput({
    ...(await grok.hold({ title: 'Book a room' })),
    question: 'ห้องแบบไหนดี',
    options: ['ยกเลิกได้', 'ถูกกว่า'],
  });
  await muse.add({ title: 'Pack' });
  await builder.worker();
  await contested(membersOf(relay));

  const app = await App.register(relay, { client_name: 'Planner' });
  await app.signIn('chatgpt');
  const leaked = await addKey(relay.owner, 'muse', LISTED);
  await revokeKey(relay.owner, leaked.key_id, LISTED);
  await holderOf(relay, leaked.key);
  await addKey(relay.owner, 'muse', UNLISTED);
  await relay.advance(MINUTE);
  return { relay, app };
}
