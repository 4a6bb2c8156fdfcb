import { Hono } from 'hono';
import type { ConsoleSection } from '../../../console/section.ts';
import { alertRoutes } from '../../alerts/console/alerts.tsx';
import { auditRoutes } from '../../audit/console/audit.tsx';
import { readLastAudit } from '../../audit/last-audit.ts';
import { bellRoutes } from '../../doorbell/console/bells.tsx';
import { isDoorbellRunning } from '../../doorbell/heartbeat.ts';
import { guestRoutes } from '../../guests/console/invite.tsx';
import { agentRoutes } from './agents.tsx';
import { CONNECT_STYLE, connectRoutes } from './connect/routes.tsx';
import { keyRoutes } from './keys.tsx';
import { messages } from './messages.ts';
import { refusalRoutes } from './refusals.tsx';
import { signAllOut, signInRoutes } from './sign-ins.tsx';

const STYLE = `
.access-tabs .tabs { flex-wrap: wrap; justify-content: flex-start; gap: 0 1.5rem; }
.confirmations { align-items: flex-start; }
.field-pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(12rem, 1fr)); gap: 1rem; }
.key-actions { display: flex; flex-wrap: wrap; justify-content: inherit; gap: .375rem; }
@media (min-width: 75rem) { .key-actions { flex-wrap: nowrap; } td:has(+ td .key-actions) { white-space: nowrap; } }
.qr-code svg { display: block; width: 15rem; max-width: 100%; border-radius: .5rem; }
`;

const access: ConsoleSection = {
  path: '/access',
  position: 90,
  title: messages.section,
  style: STYLE + CONNECT_STYLE,
  icon: 'M12 15.5a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0ZM10.7 12.3 20 3M16.5 6.5l3 3M13.5 9.5l2 2',
  // Keys and refusals are in the activity log, which every pulse covers.
  changeToken: ({ store: { db }, clock }) =>
    Promise.all([
      db.selectFrom('bells').selectAll().orderBy('id').execute(),
      isDoorbellRunning(db, clock.now()),
      db.selectFrom('alerts').select('id').orderBy('id', 'desc').limit(1).execute(),
      db
        .selectFrom('alert_deliveries')
        .selectAll()
        .orderBy('alert', 'desc')
        .orderBy('channel', 'desc')
        .limit(10)
        .execute(),
      readLastAudit(db),
      db
        .selectFrom('credentials')
        .select(({ fn }) => fn.max('used_at').as('used_at'))
        .where('type', 'in', ['key', 'grant'])
        .execute(),
    ]),
  routes: (relay) =>
    new Hono()
      .route('/', keyRoutes(relay))
      .post('/sign-out', signAllOut)
      .route('/agents', agentRoutes(relay))
      .route('/connect', connectRoutes(relay))
      .route('/guests', guestRoutes(relay))
      .route('/sign-ins', signInRoutes(relay))
      .route('/bells', bellRoutes(relay))
      .route('/refusals', refusalRoutes(relay))
      .route('/alerts', alertRoutes(relay))
      .route('/audit', auditRoutes(relay)),
};

export const sections = [access];
