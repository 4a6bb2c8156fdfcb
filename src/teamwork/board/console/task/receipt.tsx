// A task's receipt. Everything in it but the verification is the agent's own claim.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, UserText } from '../../../../console/components.tsx';
import type { TaskReceipt } from '../../results.ts';
import { FactList, Prose, StateBadge, type StateLabels } from '../components.tsx';

const VERIFICATION: StateLabels<TaskReceipt['verification']> = {
  unverified: ['Unverified', 'warn'],
  reported: ['Reported', 'calm'],
  verified: ['Verified', 'good'],
  failed: ['Failed', 'bad'],
};

const VERIFICATION_MEANINGS: Record<TaskReceipt['verification'], string> = {
  unverified: 'It names no evidence.',
  reported: 'It names artifacts, which the relay has not looked at.',
  verified: 'Another agent checked its commit.',
  failed: 'A check failed, or an artifact reports an error.',
};

/** `withStep` adds the next step. The review card leaves it off, because it shows the step separately. */
export function ReceiptFacts({
  receipt,
  withStep,
}: {
  receipt: TaskReceipt;
  withStep?: boolean;
}): JSX.Element {
  const { outcome, verification, artifacts, claims, not_done, unknowns, next_step, commit, redactions } =
    receipt;
  return (
    <>
      <Prose text={outcome} />
      <FactList
        of={{
          Verification: (
            <>
              <StateBadge is={VERIFICATION[verification]} />{' '}
              <span class="faint">{VERIFICATION_MEANINGS[verification]}</span>
            </>
          ),
          Artifacts: bulletList(artifacts, (artifact) => <Artifact {...artifact} />),
          Commit: commit && <code>{commit}</code>,
          Claims: bulletList(claims, userText),
          'Not done': bulletList(not_done, userText),
          Unknowns: bulletList(unknowns, userText),
          'Next step': withStep && next_step && <Prose text={next_step} />,
          Redacted: bulletList(redactions, ({ kind, field }) => (
            <>
              <code>{kind}</code> in {field}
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
          Open on {url.host}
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
