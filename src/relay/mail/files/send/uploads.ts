// An upload is a file that the gate has passed and stored. For an hour, its uploader alone can attach it to letters.

import { hashBytes } from '../../../../platform/bytes.ts';
import { iso, MINUTE, secondsToWait } from '../../../../platform/clock.ts';
import type { Relay } from '../../../../platform/context.ts';
import { Refusal } from '../../../../platform/errors.ts';
import type { Tx } from '../../../../platform/store/store.ts';
import { isRedacting } from '../../leaks/screen.ts';
import type { Sender } from '../../send/address.ts';
import { checkQuota, readQuotaUsage } from '../../send/limits.ts';
import { MAX_UNSENT, MIB } from '../limits.ts';
import { type OpenedLink, spendUploadLink } from '../links.ts';
import { checkFileName } from '../names.ts';
import type { UploadResult } from '../schemas.ts';
import { discardUnsent } from '../storage/delete.ts';
import { expireUnattached } from '../storage/references.ts';
import { type FileContent, writeFile } from '../storage/write.ts';
import {
  type AdmitOptions,
  type AdmittedFile,
  countTowardsFloodLimit,
  hashGateRules,
  type NewFile,
  readmitFile,
  scanNewFile,
} from './admit.ts';

export interface UploadOptions {
  redact?: boolean;
  /** The link that it came by. A refused file does not spend it. */
  link?: OpenedLink;
}

interface Upload {
  id: string;
  file: AdmittedFile;
  expiresAt: number;
}

/** An earlier upload with less time left than this is replaced, since its letter might come too late. */
const MIN_LIFE_LEFT_MS = 10 * MINUTE;

export async function storeUpload(
  relay: Relay,
  sender: Sender,
  file: NewFile,
  options: UploadOptions = {},
): Promise<UploadResult> {
  await countTowardsFloodLimit(relay, sender.agent, file);
  checkFileName(file.name);
  const upload = await relay.fileQueues.incoming.run(sender.agent, file.bytes.length, async () => {
    // The same file gets the same id, so a retry that uploads again is the same letter to its idempotency key.
    const id = `upl_${relay.identity.derive(24, 'upload id', sender.agent, file.name, await hashBytes(file.bytes))}`;
    // A caller that gave up on a long scan gets its result now, and so does one whose send has spent the quota.
    const earlier = await findUpload(relay, sender.agent, id);
    if (earlier && isReusable(relay, earlier, options)) {
      const { link } = options;
      if (link) await relay.store.write((tx) => spendUploadLink(tx, link));
      return earlier;
    }
    checkQuota(await readQuotaUsage(relay.store.db, sender, relay.clock.now()), relay.clock.now());
    await checkUnsentUploads(relay, sender.agent);
    const { content, ...scanned } = await scanNewFile(relay, file, {
      agent: sender.agent,
      redact: options.redact,
    });
    return writeUpload(relay, sender.agent, { id, file: scanned, content }, options.link);
  });
  const { attachment, redactions } = upload.file;
  return { upload: upload.id, ...attachment, redactions, expires_at: iso(upload.expiresAt) };
}

/** The file of an upload, for a letter. If the gate's rules have changed, the upload is scanned again and replaced. */
export async function findUploadToSend(
  relay: Relay,
  id: string,
  options: AdmitOptions,
): Promise<AdmittedFile | undefined> {
  const stored = (await findUpload(relay, options.agent, id))?.file;
  if (!stored) return undefined;
  const { content, ...file } = await readmitFile(relay, stored.attachment.name, stored, options);
  return content ? (await writeUpload(relay, options.agent, { id, file, content })).file : stored;
}

/** Undefined if it is another agent's, has expired, or its row was changed. */
async function findUpload(
  { store, identity, clock }: Relay,
  agent: string,
  id: string,
): Promise<Upload | undefined> {
  if (!/^upl_[\da-f]{24}$/.test(id)) return undefined;
  const row = await store.db.selectFrom('uploads').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row || row.expires_at <= clock.now()) return undefined;
  const { file_id, description, expires_at, mac } = row;
  if (!identity.verifyMac(String(mac), 'upload', agent, id, file_id, description, expires_at))
    return undefined;
  return { id, file: { id: file_id, ...JSON.parse(description) }, expiresAt: expires_at };
}

function isReusable(relay: Relay, { file, expiresAt }: Upload, { redact }: UploadOptions): boolean {
  const wouldPass = file.rules === hashGateRules(relay) && (!file.redactions || isRedacting(relay, redact));
  return wouldPass && expiresAt - relay.clock.now() >= MIN_LIFE_LEFT_MS;
}

async function writeUpload(
  relay: Relay,
  agent: string,
  { id, file, content }: { id: string; file: AdmittedFile; content: FileContent },
  link?: OpenedLink,
): Promise<Upload> {
  try {
    const upload = { id, file, expiresAt: await writeFile(relay, file.id, content, agent) };
    await relay.store.write(async (tx) => {
      if (link) await spendUploadLink(tx, link);
      await saveUpload(relay, tx, agent, upload);
    });
    return upload;
  } catch (error) {
    await discardUnsent(relay, [file.id]);
    throw error;
  }
}

async function saveUpload(
  { identity }: Relay,
  tx: Tx,
  agent: string,
  { id, file: { id: file_id, attachment, rules, redactions }, expiresAt: expires_at }: Upload,
): Promise<void> {
  const description = JSON.stringify({ attachment, rules, redactions });
  const mac = identity.mac('upload', agent, id, file_id, description, expires_at);
  const row = { id, file_id, description, expires_at, mac };
  // No letter could take the replaced file, so no erasure would find it.
  const replaced = await tx.db
    .selectFrom('uploads')
    .select('file_id')
    .where('id', '=', id)
    .executeTakeFirst();
  if (replaced) await expireUnattached(tx, [replaced.file_id]);
  await tx.db
    .insertInto('uploads')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

async function checkUnsentUploads({ store, clock }: Relay, agent: string): Promise<void> {
  const now = clock.now();
  const unsent = await store.db
    .selectFrom('files')
    .select(['stored_bytes', 'expires_at'])
    .where('expires_at', '>', now)
    .where('uploader', '=', agent)
    .orderBy('expires_at')
    .execute();
  const bytes = unsent.reduce((sum, { stored_bytes }) => sum + stored_bytes, 0);
  if (unsent.length < MAX_UNSENT.files && bytes < MAX_UNSENT.bytes) return;

  const seconds = secondsToWait((unsent[0]?.expires_at ?? now) - now);
  throw new Refusal(
    'quota_exceeded',
    `Your unsent uploads have reached ${MAX_UNSENT.files} files or ${MAX_UNSENT.bytes / MIB} MiB. Nothing was stored. Send some in a letter, or try again in ${seconds} seconds.`,
    { retry_after_seconds: seconds },
  );
}
