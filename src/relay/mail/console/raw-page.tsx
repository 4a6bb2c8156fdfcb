// Shows one letter in full, followed by its content and seal exactly as stored.

import type { Context } from 'hono';
import { Heading, MessageWithCommands, Panel, UserText } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import { isBoxName } from '../../access/names.ts';
import { loadDeliveredLetters } from './conversation.ts';
import { letterTitle } from './excerpts.tsx';
import { LetterCard, letterPath } from './letter-card.tsx';
import { threadPath } from './list-page.tsx';
import { loadLetter } from './queries.ts';

export async function rawLetterPage(relay: Relay, c: Context, id: string): Promise<Response> {
  const stored = await loadLetter(relay.store.db, id);
  const [letter] = await loadDeliveredLetters(relay, [stored]);
  if (!letter) return c.notFound();

  const title = letterTitle(letter);
  const parts = [
    ['Content', letter.state === 'tampered' ? 'As stored. Do not trust it' : 'As sealed', stored.content],
    ['What the seal says', 'Its checked payload', letter.seal && JSON.stringify(letter.seal, null, 2)],
    ['Seal', 'A compact JWS', stored.seal],
    ['Notice of pruning', 'A compact JWS', stored.pruned],
  ];
  const box = isBoxName(stored.box) ? stored.box : 'NAME';
  return c.render(
    <div class="reading">
      <Heading
        up={[threadPath('/mail', stored), 'Conversation']}
        title={<UserText text={title} />}
        lead={`Letter ${stored.seq} in the box of ${stored.box}`}
      >
        <a class="button" href={`${letterPath(id)}/sealed.json`} download={`${id}.json`}>
          Download
        </a>
      </Heading>
      <LetterCard send={[letter]} under={title} whole />
      {parts.map(
        ([name, aside, text]) =>
          text && (
            <Panel title={name} aside={aside}>
              <pre class="card padded" dir="ltr">
                {text}
              </pre>
            </Panel>
          ),
      )}
      <MessageWithCommands text={`To check the whole box elsewhere, run: waxbell export ${box}`} />
    </div>,
    { title },
  );
}
