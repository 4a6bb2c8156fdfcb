// The Audit page: each finding, with Revoke and Accept. Access is compared on each render. Checking the chains is
// slow, so their findings are those of the last audit.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, EmptyState, MessageWithCommands, Panel } from '../../../console/components.tsx';
import { ConfirmButton, PostButton, redirectWithFlash } from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { FROM_CONSOLE } from '../../access/changes.ts';
import { renderAccessPage } from '../../access/console/page.tsx';
import { orAdviseCommand } from '../../access/console/read-only.ts';
import { auditAccess } from '../access.ts';
import { runAudit } from '../audit.ts';
import { AUDIT_PAGE, type FindingWithRemedy } from '../finding.ts';
import { readChainFindings, readLastAudit } from '../last-audit.ts';
import { acceptFinding, revokeFinding } from '../settle.ts';
import { findingTitles, messages } from './messages.ts';

export interface AuditState {
  ranAt?: number;
  failure?: string;
  findings: FindingWithRemedy[];
}

export async function readAuditState(relay: Relay): Promise<AuditState> {
  const { db } = relay.store;
  const last = await readLastAudit(db);
  // No access lock, so that the page never waits. A false finding from a change in progress disappears at the next refresh.
  const findings = [...(await readChainFindings(db)), ...(await auditAccess(relay, { db }))];
  return { ranAt: last?.ran_at, failure: last?.failure, findings };
}

export function auditRoutes(relay: Relay): Hono {
  const back = { to: AUDIT_PAGE };
  return new Hono()
    .get('/', async (c) => renderAccessPage(c, 'Audit', <Findings {...(await readAuditState(relay))} />))
    .post('/', async (c) => {
      await runAudit(relay, { stopping: c.req.raw.signal });
      // The result is left to the page, which stays current.
      return redirectWithFlash(c, messages.finished[c.var.language], back);
    })
    .post('/:id/revoke', async (c) => {
      await revokeFinding(relay, c.req.param('id'), FROM_CONSOLE);
      return redirectWithFlash(c, messages.revoked[c.var.language], back);
    })
    .post('/:id/accept', async (c) => {
      const id = c.req.param('id');
      await orAdviseCommand(['audit', 'accept', id], acceptFinding(relay, id, FROM_CONSOLE));
      return redirectWithFlash(c, messages.accepted[c.var.language], back);
    });
}

function Findings({ ranAt, failure, findings }: AuditState): JSX.Element {
  const t = useMessages(messages);
  const when = ranAt ? (
    <>
      {t.lastAudit} <Time at={ranAt} />
    </>
  ) : (
    t.neverRan
  );
  return (
    <>
      {failure && <Banner tone="bad">{t.failed(failure)}</Banner>}
      <Panel title={t.findings} aside={when} actions={<PostButton to={AUDIT_PAGE}>{t.auditNow}</PostButton>}>
        {findings.length > 0 ? (
          <ol class="card entries">
            {findings.map((each) => (
              <Finding {...each} />
            ))}
          </ol>
        ) : (
          <EmptyState title={t.matches}>
            <p>{ranAt && !failure ? t.chainsWhole : t.chainsUnknown}</p>
          </EmptyState>
        )}
      </Panel>
    </>
  );
}

function Finding({ finding: { id, code }, detail, remedy, edit, revoke }: FindingWithRemedy): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const path = `${AUDIT_PAGE}/${id}`;
  const askRevoke = code === 'unknown_agent' ? t.askDisable : t.askRevoke;
  return (
    <li id={id}>
      <header>
        <h3>{findingTitles[code][language]}</h3>
        <code class="faint">{code}</code>
      </header>
      <p class="advice">{detail[language]}</p>
      {!revoke && <MessageWithCommands text={remedy[language]} />}
      {(revoke || edit) && (
        <div class="actions confirmations">
          {revoke && (
            <ConfirmButton to={`${path}/revoke`} question={askRevoke} confirm={t.confirmRevoke} about={id}>
              {t.revoke}
            </ConfirmButton>
          )}
          {edit && (
            <ConfirmButton to={`${path}/accept`} question={t.askAccept} confirm={t.confirmAccept} about={id}>
              {t.accept}
            </ConfirmButton>
          )}
        </div>
      )}
    </li>
  );
}
