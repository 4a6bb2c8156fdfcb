// The components that the council's pages share.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, type Tone, UserText } from '../../../console/components.tsx';
import type { DecisionStatus } from '../../../seal/decision.ts';

const STATUSES: Record<DecisionStatus, [Tone, string]> = {
  proposed: ['warn', 'Proposed'],
  discussing: ['warn', 'Discussing'],
  voting: ['warn', 'Voting'],
  resolved: ['good', 'Resolved'],
  abandoned: ['calm', 'Abandoned'],
};

export function DecisionStatusBadge({ status }: { status: DecisionStatus }): JSX.Element {
  const [tone, word] = STATUSES[status];
  return <Badge tone={tone}>{word}</Badge>;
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
