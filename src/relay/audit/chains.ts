// Checks every box's chain, from its first letter, against the head that the last audit signed.

import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { ChainVerifier, explainChainProblem } from '../../seal/chain.ts';
import { isBoxName } from '../access/names.ts';
import { iterateLetters } from '../boxes/chain.ts';
import { readBox } from '../boxes/counters.ts';
import { columnsMatchSeal, toSealedLetter } from '../boxes/letters.ts';
import { createFindingWithRemedy, type FindingWithRemedy } from './finding.ts';
import { headEpoch, headsFile, readSavedHeads, type SignedHeads, saveHeads } from './heads.ts';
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
    const detail = `${headsFile(home)} is damaged, so no chain could be compared with its last signed head.`;
    const remedy = 'Put the file back, or delete it to start from the chains as they are now.';
    drift.push(createFindingWithRemedy({ code: 'broken_chain', detail }, remedy));
  }

  const restored = await wasRestored(relay);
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
    const { head, problems, lastRestoredSeq } = await checkChain(relay, box, enforced, onLetter);
    if (epoch > identity.epoch) problems.push('the last signed head is of a later epoch than the database');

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
  onLetter: () => void,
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
  const mismatches: string[] = [];
  let lastRestoredSeq = 0;
  for await (const stored of iterateLetters(db, name, Math.max(box.seq, last?.seq ?? 0))) {
    onLetter();
    const seal = chain.add(toSealedLetter(stored));
    if (seal && seal.epoch < identity.epoch) lastRestoredSeq = seal.seq;
    if (!seal || mismatches.length > PROBLEMS_SHOWN) continue;
    const content = stored.content === null ? undefined : JSON.parse(stored.content);
    if (!columnsMatchSeal(stored, seal, content))
      mismatches.push(`letter ${stored.seq} is filed otherwise than its seal says`);
  }
  return { head, problems: [...chain.finish().map(explainChainProblem), ...mismatches], lastRestoredSeq };
}

async function describeRestoreLoss(
  { store: { db }, sealer: { sealVerifier } }: Relay,
  box: string,
  savedHead: string,
  lastRestoredSeq: number,
): Promise<string | undefined> {
  const head = sealVerifier.token('head+jwt', savedHead);
  if (typeof head === 'string')
    return 'what is missing is not known, since these keys cannot check its last head';
  const { seq, hash } = head.claims;
  if (seq === lastRestoredSeq + 1) return `letter ${seq} is missing`;
  if (seq > lastRestoredSeq) return `letters ${lastRestoredSeq + 1} to ${seq} are missing`;

  const letter = db.selectFrom('letters').select('seal').where('box', '=', box).where('seq', '=', seq);
  const seal = sealVerifier.token('letter+jwt', (await letter.executeTakeFirst())?.seal);
  if (seq === 0 || (typeof seal !== 'string' && seal.hash === hash)) return undefined;
  return explainChainProblem({ code: 'head_mismatch', seq });
}

function lostInRestore(agent: string, loss: string): FindingWithRemedy {
  const detail = `In the restored box of ${agent}, ${loss}.`;
  const remedy =
    'The backup is older than the last audit. This is said once: the chain goes on from the backup.';
  return createFindingWithRemedy({ code: 'broken_chain', agent, detail }, remedy);
}

function brokenChain(agent: string, problems: string[]): FindingWithRemedy {
  const more = problems.length > PROBLEMS_SHOWN ? '; and more' : '';
  const detail = `In the box of ${agent}, ${problems.slice(0, PROBLEMS_SHOWN).join('; ')}${more}.`;
  const remedy = `The database was changed outside waxbell. Restore a backup from before, having kept the evidence with: waxbell export ${isBoxName(agent) ? agent : 'NAME'}`;
  return createFindingWithRemedy({ code: 'broken_chain', agent, detail }, remedy);
}
