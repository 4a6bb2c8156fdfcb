// Uploads and downloads: each with a key, and each by a link.

import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import type { ToolDispatcher } from '../../../http/dispatcher.ts';
import { OpenCalls } from '../../../http/open-calls.ts';
import { readBody } from '../../../http/request.ts';
import { countingFailedSignIn } from '../../../http/rest/routes.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { recordFetched } from '../inbox/fetched.ts';
import { type FoundLetter, findLetter } from '../inbox/read.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import { LINK_PATHS, type OpenedLink, openLink } from './links.ts';
import { messages } from './messages.ts';
import { downloadAttachment } from './read/download.ts';
import { uploadArguments } from './schemas.ts';
import { storeUpload } from './send/uploads.ts';

const UPLOAD = { name: 'upload_file', toolset: 'mail' };
const DOWNLOAD = { name: 'download_file', toolset: 'mail' };

const parseUploadArguments = createArgumentParser(uploadArguments);

export function fileRoutes(relay: Relay, dispatcher: ToolDispatcher): Hono {
  const authenticate = (c: Context) => countingFailedSignIn(relay, c, dispatcher.authenticate(c.req.raw));
  const arriving = new OpenCalls('Upload large files one after another.');
  return new Hono()
    .post('/v1/files', async (c) =>
      (await authenticate(c)).runGuarded(UPLOAD, (caller) => upload(relay, arriving, c, caller)),
    )
    .post(`${LINK_PATHS.upload}/:token`, async (c) => {
      const link = await countingFailedSignIn(relay, c, openLink(relay, 'upload', c.req.param('token')));
      return dispatcher.runGuarded(link.caller, UPLOAD, (caller) => upload(relay, arriving, c, caller, link));
    })
    .get('/v1/letters/:id/attachments/:name', async (c) =>
      (await authenticate(c)).runGuarded(DOWNLOAD, async ({ agent }) =>
        download(relay, agent, await findLetter(relay, agent, c.req.param('id')), c.req.param('name')),
      ),
    )
    .get(`${LINK_PATHS.download}/:token`, async (c) => {
      const link = await countingFailedSignIn(relay, c, openLink(relay, 'download', c.req.param('token')));
      const [id = '', position] = link.subject;
      return dispatcher.runGuarded(link.caller, DOWNLOAD, async ({ agent }) => {
        const letter = await findLetter(relay, agent, id);
        return download(relay, agent, letter, letter.content?.attachments?.[Number(position)]?.name ?? '');
      });
    });
}

async function upload(
  relay: Relay,
  arriving: OpenCalls,
  c: Context,
  caller: Caller,
  link?: OpenedLink,
): Promise<Response> {
  // The form would be stored as if it were the file.
  if (/^multipart\//i.test(c.req.header('content-type') ?? '')) {
    const message =
      "Send the file's bytes as the body, and not a form: curl --data-binary @FILE. Nothing was stored.";
    throw new Refusal('invalid_argument', message);
  }
  const query = c.req.query();
  // The rest of a name that holds an ampersand would otherwise be dropped.
  if (Object.keys(query).some((key) => !Object.hasOwn(uploadArguments.shape, key))) {
    const message = 'An upload takes only name and redact. Nothing was stored. Percent-encode the name.';
    throw new Refusal('invalid_argument', message);
  }
  const { name, redact } = parseUploadArguments(query);
  const { reserve, close } = arriving.open(caller.agent);
  const bytes = await readBody(c.req.raw, MAX_FILE_BYTES, { tooLarge: messages.tooLarge, reserve }).finally(
    close,
  );
  // Reading the pictures of a long document can take longer than a connection may be idle. The scan has its own limit.
  (c.env as HttpBindings).incoming.socket.setTimeout(0);
  return c.json(await storeUpload(relay, caller, { name, bytes }, { redact, link }));
}

async function download(relay: Relay, agent: string, letter: FoundLetter, name: string): Promise<Response> {
  const response = await downloadAttachment(relay, agent, letter, name);
  if (letter.seal.box === agent) await recordFetched(relay, [letter.stored]);
  return response;
}
