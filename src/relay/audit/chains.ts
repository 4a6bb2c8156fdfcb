// Checks every box's chain, from its first letter, against the head that the last audit signed.

import type { Relay } from '../../platform/context.ts';
import type { Message } from '../../platform/messages.ts';
import type { Db } from '../../platform/store/store.ts';
import { ChainVerifier } from '../../seal/chain.ts';
import { isBoxName } from '../access/names.ts';
import { iterateLetters } from '../boxes/chain.ts';
import { readBox } from '../boxes/counters.ts';
import { columnsMatchSeal, toSealedLetter } from '../boxes/letters.ts';
import { createFileChecker, type FileChecker } from '../mail/files/read/audit.ts';
import { createFinding, type FindingWithRemedy } from './finding.ts';
import { headEpoch, headsFile, readSavedHeads, type SignedHeads, saveHeads } from './heads.ts';
import { details, remedies } from './messages.ts';
import { wasRestored } from './restores.ts';

export interface ChainAuditOptions {
  stopping?: AbortSignal;
  /** Called with the number of letters checked so far. */
  onChecked?(letters: number): void;
}

const PROBLEMS_SHOWN = 5;

/** `save` stores `heads` for the next audit to compare with. */
export async function auditChains(
  relay: Relay,
  { stopping, onChecked }: ChainAuditOptions = {},
): Promise<{ drift: FindingWithRemedy[]; heads: SignedHeads; save(): void }> {
  const { home, identity } = relay;
  const saved = readSavedHeads(home);
  const latest = new Map(saved);
  const drift: FindingWithRemedy[] = [];
  if (!saved) {
    const detail = details.headsDamaged(headsFile(home));
    drift.push(createFinding({ code: 'broken_chain', detail, remedy: remedies.headsDamaged }));
  }

  const restored = await wasRestored(relay);
  const areFilesIntact = createFileChecker(relay);
  let checked = 0;
  const onLetter = () => {
    stopping?.throwIfAborted();
    onChecked?.(++checked);
  };
  for (const box of await boxNames(relay.store.db, latest.keys())) {
    const savedHead = latest.get(box);
    const epoch = headEpoch(savedHead ?? '') ?? identity.epoch;
    // The chain need not match a head from before a restore. Such a head is used only to report what the backup lacked.
    const preRestoreHead = restored && epoch < identity.epoch ? savedHead : undefined;
    const enforced = preRestoreHead ? undefined : savedHead;
    const { head, problems, lastRestoredSeq } = await checkChain(relay, box, enforced, {
      onLetter,
      areFilesIntact,
    });
    if (epoch > identity.epoch) problems.push(details.laterEpoch);

    const loss = preRestoreHead && (await describeRestoreLoss(relay, box, preRestoreHead, lastRestoredSeq));
    if (loss) drift.push(lostInRestore(box, loss));
    // A broken chain keeps its last good head, so that it is reported until it is repaired.
    if (problems.length === 0) latest.set(box, head);
    else drift.push(brokenChain(box, problems));
  }

  const heads = Object.fromEntries(latest);
  return { drift, heads, save: () => saved && saveHeads(home, heads) };
}

async function boxNames(db: Db, withSavedHead: Iterable<string>): Promise<string[]> {
  const stored = await db
    .selectFrom('boxes')
    .select('name')
    .union(db.selectFrom('letters').select('box as name'))
    .execute();
  return [...new Set([...stored.map(({ name }) => name), ...withSavedHead])].sort();
}

/** `lastRestoredSeq` is the `seq` of the last letter from before the present epoch. */
async function checkChain(
  { store: { db }, sealer, identity }: Relay,
  name: string,
  savedHead: string | undefined,
  { onLetter, areFilesIntact }: { onLetter(): void; areFilesIntact: FileChecker },
) {
  // Read before the box's counter, so that a letter which arrives meanwhile is not reported as past the end.
  const last = await db
    .selectFrom('letters')
    .select('seq')
    .where('box', '=', name)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  const box = await readBox(db, name);
  const head = sealer.signHead(box);

  const chain = new ChainVerifier(sealer.sealVerifier, head, savedHead);
  const mismatches: Message[] = [];
  let lastRestoredSeq = 0;
  for await (const stored of iterateLetters(db, name, Math.max(box.seq, last?.seq ?? 0))) {
    onLetter();
    const seal = chain.add(toSealedLetter(stored));
    if (seal && seal.epoch < identity.epoch) lastRestoredSeq = seal.seq;
    if (!seal || mismatches.length > PROBLEMS_SHOWN) continue;
    const content = stored.content === null ? undefined : JSON.parse(stored.content);
    if (!columnsMatchSeal(stored, seal, content)) mismatches.push(details.misfiled(stored.seq));
    else if (!(await areFilesIntact(seal.id, content))) mismatches.push(details.fileChanged(stored.seq));
  }
  return { head, problems: [...chain.finish().map(details.chainProblem), ...mismatches], lastRestoredSeq };
}

async function describeRestoreLoss(
  { store: { db }, sealer: { sealVerifier } }: Relay,
  box: string,
  savedHead: string,
  lastRestoredSeq: number,
): Promise<Message | undefined> {
  const head = sealVerifier.token('head+jwt', savedHead);
  if (typeof head === 'string') return details.lossUnknown;
  const { seq, hash } = head.claims;
  if (seq > lastRestoredSeq) return details.lettersMissing(lastRestoredSeq + 1, seq);

  const letter = db.selectFrom('letters').select('seal').where('box', '=', box).where('seq', '=', seq);
  const seal = sealVerifier.token('letter+jwt', (await letter.executeTakeFirst())?.seal);
  if (seq === 0 || (typeof seal !== 'string' && seal.hash === hash)) return undefined;
  return details.chainProblem({ code: 'head_mismatch', seq });
}

function lostInRestore(agent: string, loss: Message): FindingWithRemedy {
  const detail = details.lostInRestore(agent, loss);
  return createFinding({ code: 'broken_chain', agent, detail, remedy: remedies.lostInRestore });
}

function brokenChain(agent: string, problems: Message[]): FindingWithRemedy {
  const detail = details.brokenChain(
    agent,
    problems.slice(0, PROBLEMS_SHOWN),
    problems.length > PROBLEMS_SHOWN,
  );
  const remedy = remedies.brokenChain(isBoxName(agent) ? agent : 'NAME');
  return createFinding({ code: 'broken_chain', agent, detail, remedy });
}
