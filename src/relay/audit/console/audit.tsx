// The Audit page: each finding with the commands that resolve it. Access is compared on each render. Checking
// the chains is slow, so their findings are those of the last audit.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, EmptyState, MessageWithCommands, Panel } from '../../../console/components.tsx';
import { PostButton, redirectWithFlash } from '../../../console/forms.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { formatCount } from '../../../platform/messages.ts';
import type { Db } from '../../../platform/store/store.ts';
import { renderAccessPage } from '../../access/console/page.tsx';
import { auditAccess } from '../access.ts';
import { formatFinding, runAudit } from '../audit.ts';
import { readLastAudit } from '../last-audit.ts';

export interface AuditState {
  ranAt?: number;
  failure?: string;
  /** Each formatted by `formatFinding`. */
  findings: string[];
}

export async function readAuditState(relay: Relay): Promise<AuditState> {
  const { db } = relay.store;
  const last = await readLastAudit(db);
  // No access lock, so that the page never waits. A false finding from a change in progress disappears at the next refresh.
  const access = (await auditAccess(relay, { db })).map(formatFinding);
  const chains = last?.findings.includes('broken_chain') ? await brokenChains(db) : [];
  return { ranAt: last?.ran_at, failure: last?.failure, findings: [...chains, ...access] };
}

/** Parses the broken-chain findings out of the latest audit alert, the only place where their details are stored. */
async function brokenChains(db: Db): Promise<string[]> {
  const alerts = db.selectFrom('alerts').select('text').where('type', '=', 'audit.drift');
  const alert = await alerts.orderBy('id', 'desc').limit(1).executeTakeFirst();
  return (
    alert?.text.match(/^broken_chain: .*(?:\n {2}.*)*/gm) ?? [
      'broken_chain: A box does not match its seals.\nTo see which, run: waxbell audit',
    ]
  );
}

export function auditRoutes(relay: Relay): Hono {
  return new Hono()
    .get('/', async (c) => {
      const { ranAt, failure, findings } = await readAuditState(relay);
      const when = ranAt ? (
        <>
          Last full audit: <Time at={ranAt} />
        </>
      ) : (
        'No full audit has run yet'
      );
      return renderAccessPage(
        c,
        'Audit',
        <>
          {failure && <Banner tone="bad">The last audit could not finish: {failure}</Banner>}
          <Panel
            title="Findings"
            aside={when}
            actions={<PostButton to="/access/audit">Audit now</PostButton>}
          >
            {findings.length > 0 ? (
              <ol class="card entries">{findings.map(findingEntry)}</ol>
            ) : (
              <EmptyState title="Access matches the allowlist">
                <p>
                  {ranAt && !failure
                    ? 'And at the last audit, every chain was whole.'
                    : 'Whether every chain is whole is not known until an audit has finished.'}
                </p>
              </EmptyState>
            )}
          </Panel>
        </>,
      );
    })
    .post('/', async (c) => {
      const { drift } = await runAudit(relay, { stopping: c.req.raw.signal });
      if (drift.length === 0) return redirectWithFlash(c, 'The audit is clean.');
      return redirectWithFlash(c, `The audit has ${formatCount(drift.length, 'finding')}.`, {
        tone: 'bad',
      });
    });
}

function findingEntry(finding: string): JSX.Element {
  const [, code, advice = ''] = /^(\w+): (.*)/s.exec(finding) ?? [];
  return (
    <li>
      <header>
        <h3>{code}</h3>
      </header>
      <MessageWithCommands text={advice} />
    </li>
  );
}
