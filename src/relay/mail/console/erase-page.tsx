// Asks before a letter is erased, and says who has fetched it.

import type { Context } from 'hono';
import { Banner, Heading } from '../../../console/components.tsx';
import { redirectWithFlash } from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import { translate } from '../../../platform/messages.ts';
import { eraseLetter, fetchedBy, findLetterToErase } from '../../retention/erase/erase.ts';
import { findCopies } from '../../retention/erase/related.ts';
import { loadDeliveredLetters } from './conversation.ts';
import { messages } from './erase-messages.ts';
import { LetterCard } from './letter-card.tsx';
import { letterPath, threadPath } from './paths.ts';

export async function erasePage(relay: Relay, c: Context, id: string): Promise<Response> {
  const t = translate(messages, c.var.language);
  const letter = await findLetterToErase(relay, id);
  const copies = await findCopies(relay, letter);
  const [first, ...others] = await loadDeliveredLetters(relay, copies);
  const fetchers = fetchedBy(copies);
  const back = threadPath('/mail', letter.stored);
  return c.render(
    <div class="reading">
      <Heading up={[back, t.conversation]} title={t.title} lead={t.consequences} />
      <Banner tone={fetchers.length > 0 ? 'warn' : 'calm'}>{t.fetchedBy(fetchers)}</Banner>
      <form class="card form" method="post" action={`${letterPath(letter.stored.id)}/erase`}>
        <div class="actions">
          <button type="submit" class="danger">
            {t.confirm}
          </button>
          <a class="button" href={back}>
            {t.cancel}
          </a>
        </div>
      </form>
      {first && <LetterCard send={[first, ...others]} whole links={false} />}
    </div>,
    { title: t.title, live: false },
  );
}

export async function eraseFromForm(relay: Relay, c: Context, id: string): Promise<Response> {
  const t = translate(messages, c.var.language);
  const { stored } = await findLetterToErase(relay, id);
  const { erased, fetched_by } = await eraseLetter(relay, id);
  const flash = `${t.erased(erased.length)} ${t.fetchedBy(fetched_by)}`;
  return redirectWithFlash(c, flash, { to: threadPath('/mail', stored) });
}
