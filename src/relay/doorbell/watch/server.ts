import { Hono } from 'hono';
import type { FeatureServer } from '../../../feature.ts';
import { baseUrl, readJsonBody, remoteAddress } from '../../../http/request.ts';
import { ChangeWatcher } from '../../../platform/change-watcher.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { authenticateBearer } from '../../access/credentials/authenticate.ts';
import { answerPoll, readDueRings } from './poll.ts';
import { pollWatch } from './protocol.ts';

const MAX_BODY_BYTES = 1024;

declare module '../../../platform/context.ts' {
  interface Relay {
    /** Waits for a watch to fall due. Keyed by the bell's id. */
    ringWatcher: ChangeWatcher;
  }
}

export const server: FeatureServer = {
  services: (relay) => ({
    ringWatcher: new ChangeWatcher(relay, {
      name: 'ring watches',
      topic: 'mail',
      readVersions: (ids) => readDueRings(relay, ids),
    }),
  }),
  chores: ({ ringWatcher }) => [ringWatcher.chore()],
  routes(relay) {
    const parse = createArgumentParser(pollWatch.input);
    return new Hono().post(pollWatch.route.path, async (c) => {
      const bearer = (c.req.header('authorization') ?? '').replace(/^bearer\s+/i, '');
      const caller = await authenticate(relay, bearer).catch(async (error) => {
        if (error instanceof Refusal) await relay.rateLimits.countFailedSignIn(remoteAddress(c));
        throw error;
      });
      await relay.rateLimits.countRequest(caller.keyId);
      const recheckAccess = async () => void (await authenticate(relay, bearer));
      const call = { caller, baseUrl: baseUrl(c, relay.settings), signal: c.req.raw.signal, recheckAccess };
      const ring = await answerPoll(relay, parse(await readJsonBody(c, MAX_BODY_BYTES)), call);
      return c.json({ agent: caller.agent, ring });
    });
  },
};

async function authenticate(relay: Relay, bearer: string): Promise<Caller> {
  const caller = await authenticateBearer(relay, bearer);
  if (caller.toolsets.includes(pollWatch.toolset)) return caller;
  throw new Refusal(
    'forbidden',
    'A watch needs the toolset mail, which you do not have. Only your owner can grant it.',
  );
}
