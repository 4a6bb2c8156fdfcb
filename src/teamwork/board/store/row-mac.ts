// The board's documents carry a MAC under the relay's secret. A task's text, an answer or an approval
// ends up in a worker's command, so one that was written straight into the database must be ignored.

import type { Relay } from '../../../platform/context.ts';
import type { MacedDocument } from '../tables.ts';

/** What a document is, and the key of its row. */
type DocumentKey = [kind: 'task' | 'task-run' | 'task-event' | 'worker', ...key: (string | number)[]];

export function macDocument({ identity }: Relay, key: DocumentKey, document: object): MacedDocument {
  const body = JSON.stringify(document);
  return { body, mac: identity.mac(...key, body) };
}

export function verifyDocument<Document>(
  { identity }: Relay,
  key: DocumentKey,
  row: MacedDocument,
): Document | undefined {
  return identity.verifyMac(row.mac, ...key, row.body) ? JSON.parse(row.body) : undefined;
}
