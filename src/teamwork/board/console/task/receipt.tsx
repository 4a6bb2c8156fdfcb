// A task's receipt. Everything in it but the verification is the agent's own claim.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, UserText } from '../../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import type { TaskReceipt } from '../../results.ts';
import { FactList, Prose, StateBadge } from '../components.tsx';
import { messages, VERIFICATION, VERIFICATION_MEANINGS } from './record-messages.ts';

/** `withStep` adds the next step. The review card leaves it off, because it shows the step separately. */
export function ReceiptFacts({
  receipt,
  withStep,
}: {
  receipt: TaskReceipt;
  withStep?: boolean;
}): JSX.Element {
  const t = useMessages(messages);
  const { outcome, verification, artifacts, claims, not_done, unknowns, next_step, commit, redactions } =
    receipt;
  return (
    <>
      <Prose text={outcome} />
      <FactList
        of={{
          [t.verification]: (
            <>
              <StateBadge is={VERIFICATION[verification]} />{' '}
              <span class="faint">{VERIFICATION_MEANINGS[verification][useLanguage()]}</span>
            </>
          ),
          [t.artifacts]: bulletList(artifacts, (artifact) => <Artifact {...artifact} />),
          [t.commit]: commit && <code>{commit}</code>,
          [t.claims]: bulletList(claims, userText),
          [t.notDone]: bulletList(not_done, userText),
          [t.unknowns]: bulletList(unknowns, userText),
          [t.nextStep]: withStep && next_step && <Prose text={next_step} />,
          [t.redacted]: bulletList(redactions, ({ kind, field }) => (
            <>
              <code>{kind}</code> {t.inField(field)}
            </>
          )),
        }}
      />
    </>
  );
}

const userText = (text: string) => <UserText text={text} />;

function bulletList<Item>(
  items: Item[] | undefined,
  render: (item: Item) => JSX.Element,
): JSX.Element | undefined {
  return items?.length ? (
    <ul>
      {items.map((item) => (
        <li>{render(item)}</li>
      ))}
    </ul>
  ) : undefined;
}

function Artifact({ kind, uri, http_status }: NonNullable<TaskReceipt['artifacts']>[number]): JSX.Element {
  const t = useMessages(messages);
  const url = linkableUrl(uri);
  return (
    <>
      <UserText text={kind} />{' '}
      {http_status !== undefined && (
        <Badge tone={http_status >= 400 ? 'bad' : 'calm'}>HTTP {http_status}</Badge>
      )}{' '}
      <code class="uri">
        <UserText text={uri} />
      </code>
      {url && (
        <a href={url.href} target="_blank" rel="noopener noreferrer">
          {t.openOn(url.host)}
        </a>
      )}
    </>
  );
}

/**
 * An agent wrote the uri, so it is shown as plain text. A separate link is added only for HTTPS to a domain name on the
 * default port, with no credentials. The link shows the parsed host, so a look-alike appears as `xn--`.
 */
function linkableUrl(uri: string): URL | undefined {
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  const isPlain = url?.protocol === 'https:' && !url.username && !url.password;
  return isPlain && /^([a-z0-9-]+\.)+[a-z][a-z0-9-]*$/.test(url.host) ? url : undefined;
}
