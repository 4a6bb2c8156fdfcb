// The components that the council's pages share.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { UserText } from '../../../console/components.tsx';
import type { DecisionStatus } from '../../../seal/decision.ts';
import { StateBadge } from '../../board/console/components.tsx';
import { STATUS_LABELS } from './messages.ts';

export function DecisionStatusBadge({ status }: { status: DecisionStatus }): JSX.Element {
  return <StateBadge is={STATUS_LABELS[status]} />;
}

export function decisionPath(id: string): string {
  return `/council/${encodeURIComponent(id)}`;
}

/** Only a web address is a link, and it shows where it leads. The relay has fetched none of them. */
export function EvidenceLinks({ links }: { links: string[] }): JSX.Element {
  return (
    <ul class="council-links">
      {links.map((link) => (
        <li>
          {/^https?:\/\/\S+$/i.test(link) && URL.canParse(link) ? (
            <a href={link} rel="noopener noreferrer" target="_blank">
              <UserText text={link} />
            </a>
          ) : (
            <UserText text={link} />
          )}
        </li>
      ))}
    </ul>
  );
}
