// A subscriber's URL and secret belong to a third party, so they are stored encrypted. The encryption key is a
// separate file in keys/, so that the doorbell can be given this key and no other.

import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeIfMissing } from '../../../platform/config/files.ts';
import type { Home } from '../../../platform/config/home.ts';
import { UsageError } from '../../../platform/errors.ts';
import type { PostRequest } from '../../../platform/outbound/post.ts';
import { webhookPost } from '../../../platform/outbound/service-posts.ts';
import { type Credential, credentialTerms } from '../../access/credentials/credentials.ts';

export interface SubscriptionCallback {
  url: string;
  secret: string;
}

type Subscription = Pick<Credential, 'id' | 'owner'>;

export const SUBSCRIPTION_KEY_FILE = 'subscription-key';
const CIPHER = 'aes-256-gcm';
/** 32 bytes in base64url. */
const KEY_FORMAT = /^[\w-]{43}$/;

/** Creates the key if it is missing. That is safe: only subscriptions depend on it, and their apps renew them. */
export function ensureSubscriptionKey({ keys }: Home): void {
  writeIfMissing(join(keys, SUBSCRIPTION_KEY_FILE), () => `${randomBytes(32).toString('base64url')}\n`);
}

/** False if the file is missing. */
export function isSubscriptionKeyDamaged({ keys }: Home): boolean {
  const file = join(keys, SUBSCRIPTION_KEY_FILE);
  return existsSync(file) && !KEY_FORMAT.test(readFileSync(file, 'utf8').trim());
}

export function checkSubscriptionKey(home: Home): void {
  if (!isSubscriptionKeyDamaged(home)) return;
  throw new UsageError(
    `${join(home.keys, SUBSCRIPTION_KEY_FILE)} is damaged. Put back a copy of it, or restore a backup that has the keys: waxbell restore FILE\nWith neither, apps must subscribe again. Delete it, and run: waxbell init`,
  );
}

export function encryptCallback(
  home: Home,
  { id, owner }: Subscription,
  callback: SubscriptionCallback,
): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, readSubscriptionKey(home), nonce).setAAD(
    Buffer.from(`${owner}/${id}`),
  );
  const text = Buffer.concat([cipher.update(JSON.stringify(callback)), cipher.final()]);
  return [nonce, text, cipher.getAuthTag()].map((part) => part.toString('base64url')).join('.');
}

/** Undefined if the key is missing or wrong, or the row was altered or moved. */
export function decryptCallback(home: Home, subscription: Credential): SubscriptionCallback | undefined {
  const { id, owner } = subscription;
  try {
    const [nonce = '', text = '', tag = ''] = String(credentialTerms(subscription).callback).split('.');
    const decipher = createDecipheriv(CIPHER, readSubscriptionKey(home), Buffer.from(nonce, 'base64url'), {
      authTagLength: 16,
    });
    decipher.setAAD(Buffer.from(`${owner}/${id}`)).setAuthTag(Buffer.from(tag, 'base64url'));
    return JSON.parse(Buffer.concat([decipher.update(text, 'base64url'), decipher.final()]).toString());
  } catch {
    return undefined;
  }
}

export function signedCallbackPost(
  callback: SubscriptionCallback,
  subscription: string,
  id: string,
  payload: object,
  now: number,
): PostRequest {
  const post = webhookPost(callback, id, payload, now);
  return { ...post, headers: { ...post.headers, 'x-mcp-subscription-id': subscription } };
}

function readSubscriptionKey(home: Home): Buffer {
  checkSubscriptionKey(home);
  return Buffer.from(readText(join(home.keys, SUBSCRIPTION_KEY_FILE))?.trim() ?? '', 'base64url');
}
