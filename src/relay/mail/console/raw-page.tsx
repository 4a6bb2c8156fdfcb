// Shows one letter in full, followed by its text, content and seal exactly as stored.

import type { Context } from 'hono';
import { Heading, MessageWithCommands, Panel, UserText } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { isBoxName } from '../../access/names.ts';
import { bodyWithForwarded } from '../../boxes/text.ts';
import { loadDeliveredLetters } from './conversation.ts';
import { letterTitle } from './excerpts.tsx';
import { LetterCard } from './letter-card.tsx';
import { messages } from './letter-messages.ts';
import { letterPath, threadPath } from './paths.ts';
import { loadLetter } from './queries.ts';

export async function rawLetterPage(relay: Relay, c: Context, id: string): Promise<Response> {
  const stored = await loadLetter(relay.store.db, id);
  const [letter] = await loadDeliveredLetters(relay, [stored]);
  if (!letter) return c.notFound();

  const t = translate(messages, c.var.language);
  const title = letterTitle(letter, c.var.language);
  const parts = [
    [t.text, t.asWritten, letter.content && bodyWithForwarded(letter.content)],
    [t.content, letter.state === 'tampered' ? t.asStored : t.asSealed, stored.content],
    [t.claims, t.checkedPayload, letter.seal && JSON.stringify(letter.seal, null, 2)],
    [t.seal, t.compactJws, stored.seal],
    [t.pruneNotice, t.compactJws, stored.pruned],
  ];
  const box = isBoxName(stored.box) ? stored.box : 'NAME';
  return c.render(
    <div class="reading">
      <Heading
        up={[threadPath('/mail', stored), t.conversation]}
        title={<UserText text={title} />}
        lead={t.placeInBox(stored.seq, stored.box)}
      >
        <a class="button" href={`${letterPath(id)}/sealed.json`} download={`${id}.json`}>
          {t.download}
        </a>
      </Heading>
      <LetterCard send={[letter]} under={title} whole links={false} />
      {parts.map(
        ([name, aside, text]) =>
          text && (
            <Panel title={name} aside={aside}>
              {/* HTML parsers drop a leading line break, so one is added to keep the text's own. */}
              <pre class="card padded" dir="ltr">
                {`\n${text}`}
              </pre>
            </Panel>
          ),
      )}
      <MessageWithCommands text={`${t.checkElsewhere} waxbell export ${box}`} />
    </div>,
    { title },
  );
}
