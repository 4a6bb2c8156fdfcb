// The turns of a discussion, as the letters that they are: each with its seal, and with who has read it.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, formatCount, Panel, Tabs } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import { loadDeliveredLetters } from '../../../relay/mail/console/conversation.ts';
import { LetterCard } from '../../../relay/mail/console/letter-card.tsx';
import type { Decision, DiscussionRound } from '../../../seal/decision.ts';
import { lettersOf } from '../show.ts';
import { decisionPath, Links } from './parts.tsx';

/** Each has its seal checked, here and again in the browser. */
export const PAGE_LETTERS = 60;

export async function discussion(relay: Relay, decision: Decision, page = '1'): Promise<JSX.Element> {
  const { decision_id, rounds, participants } = decision;
  if (rounds.length === 0) return <Panel title="Discussion" aside="Nobody has spoken." />;

  const size = Math.floor(PAGE_LETTERS / (participants.length - 1));
  const pages = Array.from({ length: Math.ceil(rounds.length / size) }, (_, index) => String(index + 1));
  const shown = Math.max(0, pages.indexOf(page));
  const pathOf = (each?: string) => `${decisionPath(decision_id)}?page=${each}#discussion`;
  const turns = [];
  for (const round of rounds.slice(shown * size, (shown + 1) * size)) turns.push(await turn(relay, round));
  return (
    <Panel title={<span id="discussion">Discussion</span>} aside={formatCount(rounds.length, 'turn')}>
      {pages.length > 1 && (
        <Tabs
          label="Pages of the discussion"
          current={pathOf(pages[shown])}
          tabs={pages.map((each) => [pathOf(each), `Page ${each}`])}
        />
      )}
      <div class="conversation">{turns}</div>
    </Panel>
  );
}

async function turn(relay: Relay, round: DiscussionRound): Promise<JSX.Element> {
  const { speaker, copies, evidence_links } = round;
  const letters = await loadDeliveredLetters(relay, await lettersOf(relay.store.db, round));
  // Copies are pruned one by one, as they are read, and any that is left has the text.
  const [first, ...others] = letters.toSorted(
    (a, b) => Number(b.state === 'sound') - Number(a.state === 'sound'),
  );
  return (
    <>
      {letters.length < copies.length && (
        <Banner tone="bad">A letter of this turn by {speaker} was deleted outside waxbell.</Banner>
      )}
      {first && (
        <LetterCard send={[first, ...others]} under={first.content?.subject}>
          {evidence_links && <Links links={evidence_links} />}
        </LetterCard>
      )}
    </>
  );
}
