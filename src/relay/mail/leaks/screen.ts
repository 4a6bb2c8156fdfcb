// Refuses or redacts text that holds a secret or an internal address. All text that one party writes for
// another is screened here, before any transaction is opened for it.

import { doneWithin } from '../../../platform/abort.ts';
import { HOUR, SECOND, utcDate } from '../../../platform/clock.ts';
import type { Context, Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Tx } from '../../../platform/store/store.ts';
import type { FindingKind } from '../../../scan/finding.ts';
import { OPERATOR } from '../../access/names.ts';
import { gateSettings } from '../../access/settings.ts';
import { type Alert, raiseAlert } from '../../alerts/raise.ts';
import { alertMessages } from '../alert-messages.ts';
import type { Draft } from '../send/address.ts';
import { runScanJob, type ScanJob, type ScanResult } from './scan-job.ts';

export interface ScreeningOptions {
  /** The agent that wrote the text. The owner is told when one is refused again and again. */
  writer?: string;
  /** The writer's choice, which `gate.on_leak` may override. `always` is for text that nobody could correct and resend. */
  redact?: boolean | 'always';
}

/** The fields as they may be stored, and what was taken out of them if anything was. */
export type ScreenedFields<Field extends string = 'subject' | 'body'> = Record<Field, string> & {
  redactions?: { kind: FindingKind; field: Field }[];
};

/** The slowest text of this size takes about 10 ms to scan. Larger text is scanned on a worker thread. */
export const LARGE_TEXT_BYTES = 8 * 1024;

export function screenDraft(
  relay: Relay,
  { subject = '', body, redact }: Draft,
  writer?: string,
): Promise<ScreenedFields> {
  return screenFields(relay, { subject, body }, { writer, redact });
}

export async function screenFields<Field extends string>(
  relay: Relay,
  fields: Record<Field, string>,
  { writer, redact }: ScreeningOptions = {},
): Promise<ScreenedFields<Field>> {
  const { on_leak } = relay.settings.get(gateSettings);
  const job = { fields, redact: isRedacting(relay, redact) };
  const { findings, redacted } = await scan(relay, writer ?? OPERATOR, job);
  if (findings.length === 0) return withRedactions(fields, redacted);

  const kinds = findings.map(({ kind }) => kind);
  if (writer) await countLeakRefusal(relay, writer, kinds);
  const advice = `Take out what findings points to and send again${on_leak === 'refuse' ? '' : ', or send with redact: true'}.`;
  throw new Refusal(
    'leak_detected',
    `The text holds a secret or an internal address. Nothing was sent. ${advice}`,
    { findings },
  );
}

export function isRedacting({ settings }: Context, redact: ScreeningOptions['redact']): boolean {
  const { on_leak } = settings.get(gateSettings);
  return redact === 'always' || on_leak === 'redact' || (redact === true && on_leak === 'sender_chooses');
}

function scan({ scanner, scanThread, rateLimits }: Relay, writer: string, job: ScanJob): Promise<ScanResult> {
  const bytes = Object.values(job.fields).reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  return bytes > LARGE_TEXT_BYTES
    ? scanThread.run(writer, bytes, job)
    : rateLimits.mainThreadQueue.run(writer, bytes, () => runScanJob(scanner, job));
}

function withRedactions<Field extends string>(
  fields: Record<Field, string>,
  redacted: ScanResult['redacted'],
): ScreenedFields<Field> {
  if (redacted.length === 0) return fields;
  return {
    ...fields,
    ...Object.fromEntries(redacted.map(({ field, text }) => [field, text])),
    redactions: redacted.flatMap(({ field, kinds }) =>
      kinds.map((kind) => ({ kind, field: field as Field })),
    ),
  };
}

/** This many refusals in an hour suggest a stuck agent, a false positive or a stolen key, so the owner is alerted. */
const ALERT_AT_REFUSALS = 5;

/** The longest that a refusal is delayed by the write that counts it, as when the database is locked. */
const COUNT_TIMEOUT_MS = SECOND;

interface LeakRefusal {
  at: number;
  kinds: string[];
}

/** Never fails: the sender must get its refusal even when the database is down. */
export async function countLeakRefusal(
  { store, clock, log }: Context,
  agent: string,
  kinds: string[],
): Promise<void> {
  const counting = store
    .write((tx) => recordRefusal(tx, agent, { at: clock.now(), kinds: [...new Set(kinds)] }))
    .catch((err) => log.error({ err, agent }, 'a refusal could not be counted'));
  await doneWithin(COUNT_TIMEOUT_MS, counting);
}

async function recordRefusal(tx: Tx, agent: string, latest: LeakRefusal): Promise<void> {
  // Writing the row first locks it, so refusals that arrive together are each counted.
  const row = await tx.db
    .insertInto('leak_refusals')
    .values({ agent, recent: '[]' })
    .onConflict((conflict) => conflict.column('agent').doUpdateSet({ agent }))
    .returning('recent')
    .executeTakeFirstOrThrow();
  const earlier: LeakRefusal[] = JSON.parse(row.recent);
  const recent = [...earlier, latest].filter(({ at }) => at > latest.at - HOUR).slice(-ALERT_AT_REFUSALS);
  await tx.db
    .updateTable('leak_refusals')
    .set({ recent: JSON.stringify(recent) })
    .where('agent', '=', agent)
    .execute();
  if (recent.length === ALERT_AT_REFUSALS)
    await raiseAlert(tx, latest.at, repeatedLeakAlert(agent, recent, latest.at));
}

function repeatedLeakAlert(agent: string, recent: LeakRefusal[], now: number): Alert {
  const kinds: Record<string, number> = {};
  for (const kind of recent.flatMap((refused) => refused.kinds)) kinds[kind] = (kinds[kind] ?? 0) + 1;
  const counts = Object.entries(kinds).map(([kind, count]) => `${kind} (${count})`);
  return {
    type: 'leak.repeated',
    title: alertMessages.repeatedLeakTitle,
    text: alertMessages.repeatedLeak(agent, recent.length, counts.join(', ')),
    page: '/access/refusals',
    data: { agent, refusals: recent.length, kinds },
    once: `${agent}:${utcDate(now)}`,
  };
}
