// Upload and download links, for an assistant that can run curl but does not hold its own token. A link is not stored:
// it names the credential that asked for it and ends in a MAC, and it works only while that credential does.

import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomText } from '../../../platform/ids.ts';
import type { Tx } from '../../../platform/store/store.ts';
import type { Caller, ToolCall } from '../../../platform/tools/tool.ts';
import { checkCredential, toCaller } from '../../access/credentials/authenticate.ts';
import { findCredentialById } from '../../access/credentials/credentials.ts';
import { LINK_LIFETIME_MS } from './limits.ts';

export const LINK_PATHS = { upload: '/v1/files', download: '/v1/downloads' };

type Purpose = keyof typeof LINK_PATHS;

export interface OpenedLink {
  caller: Caller;
  /** What the link is for: an upload link's nonce, or a letter's id and the position of its file. */
  subject: string[];
  expiresAt: number;
}

type LinkRequest = Pick<ToolCall, 'caller' | 'baseUrl'>;

const TOKEN_FORMAT = /^[\w.-]{1,200}$/;

const RENEWAL: Record<Purpose, string> = {
  upload: 'It works once, for 15 minutes. Get another from get_status with upload_link: true.',
  download: 'It lasts 15 minutes. Get another from read_letter with attachment.',
};

export function createUploadLink(relay: Relay, call: LinkRequest): string {
  return createLink(relay, call, 'upload', [randomText(12)]);
}

export function createDownloadLink(
  relay: Relay,
  call: LinkRequest,
  letterId: string,
  position: number,
): string {
  return createLink(relay, call, 'download', [letterId, String(position)]);
}

export async function openLink(relay: Relay, purpose: Purpose, token: string): Promise<OpenedLink> {
  const { store, identity, clock } = relay;
  const parts = TOKEN_FORMAT.test(token) ? token.split('.') : [];
  const mac = parts.pop() ?? '';
  const [credentialId = '', expiry = '', ...subject] = parts;
  const expiresAt = Number.parseInt(expiry, 36) * SECOND;
  const credential = await findCredentialById(store.db, credentialId, 'key', 'grant');
  const isGenuine =
    credential && identity.verifyMac(mac, ...macParts(relay, purpose, credential.owner, parts));
  const checked =
    isGenuine && expiresAt > clock.now() && (await checkCredential(relay, store.db, credential));
  if (!checked || 'denied' in checked) throw deadLink(purpose);
  if (purpose === 'upload' && (await isSpent(relay, subject.join()))) throw deadLink(purpose);

  const grantId = credential.type === 'grant' ? credential.id : undefined;
  return { caller: toCaller(checked, grantId), subject, expiresAt };
}

/** Of two transactions that spend one link, on any replicas, the second is refused. */
export async function spendUploadLink({ db }: Tx, { subject, expiresAt }: OpenedLink): Promise<void> {
  const spent = await db
    .insertInto('spent_upload_links')
    .values({ nonce: subject.join(), expires_at: expiresAt })
    .onConflict((conflict) => conflict.column('nonce').doNothing())
    .returning('nonce')
    .executeTakeFirst();
  if (!spent) throw deadLink('upload');
}

function createLink(
  relay: Relay,
  { caller, baseUrl }: LinkRequest,
  purpose: Purpose,
  subject: string[],
): string {
  const expiry = Math.floor((relay.clock.now() + LINK_LIFETIME_MS) / SECOND).toString(36);
  const parts = [caller.grantId ?? caller.keyId, expiry, ...subject];
  const mac = relay.identity.mac(...macParts(relay, purpose, caller.agent, parts));
  return `${baseUrl}${LINK_PATHS[purpose]}/${[...parts, mac].join('.')}`;
}

/** The epoch ends every link at a restore, which forgets the upload links that were spent. */
function macParts({ identity }: Relay, purpose: Purpose, agent: string, parts: string[]) {
  return [`${purpose} link`, identity.epoch, agent, ...parts] as const;
}

async function isSpent({ store }: Relay, nonce: string): Promise<boolean> {
  const spent = store.db.selectFrom('spent_upload_links').select('nonce').where('nonce', '=', nonce);
  return (await spent.executeTakeFirst()) !== undefined;
}

function deadLink(purpose: Purpose): Refusal {
  return new Refusal('unauthorized', `This link does not work, or was not copied whole. ${RENEWAL[purpose]}`);
}
