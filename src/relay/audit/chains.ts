// Checks every box's chain, from its first letter, against the head that the last audit signed.

import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { ChainVerifier, explainChainProblem } from '../../seal/chain.ts';
import { isBoxName } from '../access/names.ts';
import { iterateLetters } from '../boxes/chain.ts';
import { readBox } from '../boxes/counters.ts';
import { columnsMatchSeal, toSealedLetter } from '../boxes/letters.ts';
import { createFinding, type Drift } from './finding.ts';
import { headEpoch, headsFile, readSavedHeads, type SignedHeads, saveHeads } from './heads.ts';
import { wasRestored } from './restores.ts';

export interface ChainAuditOptions {
  stopping?: AbortSignal;
  /** Is told how many letters have been checked. */
  onChecked?(letters: number): void;
}

const PROBLEMS_SHOWN = 5;

/** `save` makes `heads` those with which the next audit compares. */
export async function auditChains(
  relay: Relay,
  { stopping, onChecked }: ChainAuditOptions = {},
): Promise<{ drift: Drift[]; heads: SignedHeads; save(): void }> {
  const { home, identity } = relay;
  const saved = readSavedHeads(home);
  const kept = new Map(saved);
  const drift: Drift[] = [];
  if (!saved) {
    const detail = `${headsFile(home)} is damaged, so no chain could be compared with its last signed head.`;
    drift.push({
      finding: createFinding({ code: 'broken_chain', detail }),
      remedy: 'Put the file back, or delete it to start from the chains as they are now.',
    });
  }

  const restored = await wasRestored(relay);
  let checked = 0;
  const step = () => {
    stopping?.throwIfAborted();
    onChecked?.(++checked);
  };
  for (const box of await boxNames(relay.store.db, kept.keys())) {
    const witness = kept.get(box);
    const epoch = headEpoch(witness ?? '') ?? identity.epoch;
    // A head from before a restore binds the chain no longer. It only shows what the backup lacked.
    const outdated = restored && epoch < identity.epoch ? witness : undefined;
    const { head, problems, inherited } = await checkChain(relay, box, outdated ? undefined : witness, step);
    if (epoch > identity.epoch) problems.push('the last signed head is of a later epoch than the database');

    const loss = outdated && (await describeRestoreLoss(relay, box, outdated, inherited));
    if (loss) drift.push(lostInRestore(box, loss));
    // A broken chain keeps its last good head, so that it is reported until it is mended.
    if (problems.length === 0) kept.set(box, head);
    else drift.push(brokenChain(box, problems));
  }

  const heads = Object.fromEntries(kept);
  return { drift, heads, save: () => saved && saveHeads(home, heads) };
}

async function boxNames(db: Db, witnessed: Iterable<string>): Promise<string[]> {
  const stored = await db
    .selectFrom('boxes')
    .select('name')
    .union(db.selectFrom('letters').select('box as name'))
    .execute();
  return [...new Set([...stored.map(({ name }) => name), ...witnessed])].sort();
}

/** `inherited` is the `seq` of the last letter from before the present epoch. */
async function checkChain(
  { store: { db }, notary, identity }: Relay,
  name: string,
  witness: string | undefined,
  step: () => void,
) {
  // Read before the box, so that only a letter which the box has never counted can lie past its end.
  const last = await db
    .selectFrom('letters')
    .select('seq')
    .where('box', '=', name)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  const box = await readBox(db, name);
  const head = notary.signHead(box);

  const chain = new ChainVerifier(notary.checker, head, witness);
  const misfiled: string[] = [];
  let inherited = 0;
  for await (const stored of iterateLetters(db, name, Math.max(box.seq, last?.seq ?? 0))) {
    step();
    const seal = chain.add(toSealedLetter(stored));
    if (seal && seal.epoch < identity.epoch) inherited = seal.seq;
    if (!seal || misfiled.length > PROBLEMS_SHOWN) continue;
    const content = stored.content === null ? undefined : JSON.parse(stored.content);
    if (!columnsMatchSeal(stored, seal, content))
      misfiled.push(`letter ${stored.seq} is filed otherwise than its seal says`);
  }
  return { head, problems: [...chain.finish().map(explainChainProblem), ...misfiled], inherited };
}

async function describeRestoreLoss(
  { store: { db }, notary: { checker } }: Relay,
  box: string,
  witness: string,
  inherited: number,
): Promise<string | undefined> {
  const head = checker.token('head+jwt', witness);
  if (typeof head === 'string')
    return 'what is missing is not known, since these keys cannot check its last head';
  const { seq, hash } = head.claims;
  if (seq === inherited + 1) return `letter ${seq} is missing`;
  if (seq > inherited) return `letters ${inherited + 1} to ${seq} are missing`;

  const letter = db.selectFrom('letters').select('seal').where('box', '=', box).where('seq', '=', seq);
  const seal = checker.token('letter+jwt', (await letter.executeTakeFirst())?.seal);
  if (seq === 0 || (typeof seal !== 'string' && seal.hash === hash)) return undefined;
  return explainChainProblem({ code: 'head_mismatch', seq });
}

function lostInRestore(agent: string, loss: string): Drift {
  return {
    finding: createFinding({
      code: 'broken_chain',
      agent,
      detail: `In the restored box of ${agent}, ${loss}.`,
    }),
    remedy: 'The backup is older than the last audit. This is said once: the chain goes on from the backup.',
  };
}

function brokenChain(agent: string, problems: string[]): Drift {
  const more = problems.length > PROBLEMS_SHOWN ? '; and more' : '';
  const detail = `In the box of ${agent}, ${problems.slice(0, PROBLEMS_SHOWN).join('; ')}${more}.`;
  return {
    finding: createFinding({ code: 'broken_chain', agent, detail }),
    remedy: `The database was changed outside waxbell. Restore a backup from before, having kept the evidence with: waxbell export ${isBoxName(agent) ? agent : 'NAME'}`,
  };
}
