// What an agent handed in. All of it is the agent's own word, but for the verification.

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

const MEANING: Record<TaskReceipt['verification'], string> = {
  unverified: 'It names no evidence.',
  reported: 'It names artifacts, which the relay has not looked at.',
  verified: 'Another agent checked its commit.',
  failed: 'A check failed, or an artifact reports an error.',
};

/** `withStep` is for a receipt whose step is not on offer beneath it. */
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
              <span class="faint">{MEANING[verification]}</span>
            </>
          ),
          Artifacts: listed(artifacts, (artifact) => <Artifact {...artifact} />),
          Commit: commit && <code>{commit}</code>,
          Claims: listed(claims, said),
          'Not done': listed(not_done, said),
          Unknowns: listed(unknowns, said),
          'Next step': withStep && next_step && <Prose text={next_step} />,
          Redacted: listed(redactions, ({ kind, field }) => (
            <>
              <code>{kind}</code> in {field}
            </>
          )),
        }}
      />
    </>
  );
}

const said = (text: string) => <UserText text={text} />;

function listed<Item>(items: Item[] | undefined, draw: (item: Item) => JSX.Element): JSX.Element | undefined {
  return items?.length ? (
    <ul>
      {items.map((item) => (
        <li>{draw(item)}</li>
      ))}
    </ul>
  ) : undefined;
}

function Artifact({ kind, uri, http_status }: NonNullable<TaskReceipt['artifacts']>[number]): JSX.Element {
  const url = webAddress(uri);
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
 * A uri is an agent's text, so it is never itself the link. One is added only for HTTPS to a dotted name on the
 * usual port, with no user before it, and says the host as the browser reads it: a look-alike shows as `xn--`.
 */
function webAddress(uri: string): URL | undefined {
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  const isPlain = url?.protocol === 'https:' && !url.username && !url.password;
  return isPlain && /^([a-z0-9-]+\.)+[a-z][a-z0-9-]*$/.test(url.host) ? url : undefined;
}
