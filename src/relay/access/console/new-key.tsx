import type { Context } from 'hono';
import { CopyText, Heading } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import { translate } from '../../../platform/messages.ts';
import { agentPage } from '../changes.ts';
import type { NewKey } from '../credentials/keys.ts';
import { keyMessages } from './messages.ts';

/** Answers the POST itself: a redirect would have to carry the key in a cookie or a URL. */
export function renderNewKey(
  c: Context,
  {
    agent,
    key,
    key_id,
    replaces,
    old_key_expires_at,
  }: NewKey & { replaces?: string; old_key_expires_at?: string },
): Response | Promise<Response> {
  const t = translate(keyMessages, c.var.language);
  const title = t.newKeyTitle(agent);
  return c.render(
    <>
      <Heading title={title} lead={t.shownOnce} />
      <div class="card form">
        <CopyText text={key} about={t.theKey} />
        <p>{t.itsId(key_id)}</p>
        {replaces && (
          <p>
            {old_key_expires_at ? (
              <>
                {t.oldKeyUntil(replaces)} <Time at={old_key_expires_at} exact />
              </>
            ) : (
              t.oldKeyRevoked(replaces)
            )}
          </p>
        )}
      </div>
      <div class="actions">
        <a class="button" href={agentPage(agent)}>
          {t.done}
        </a>
      </div>
    </>,
    { title },
  );
}
