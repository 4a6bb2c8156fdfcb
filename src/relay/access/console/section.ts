import { Hono } from 'hono';
import type { ConsoleSection } from '../../../console/section.ts';
import { alertRoutes } from '../../alerts/console/alerts.tsx';
import { auditRoutes } from '../../audit/console/audit.tsx';
import { readLastAudit } from '../../audit/last-audit.ts';
import { bellRoutes } from '../../doorbell/console/bells.tsx';
import { isDoorbellRunning } from '../../doorbell/heartbeat.ts';
import { keyRoutes } from './keys.tsx';
import { refusalRoutes } from './refusals.tsx';

const access: ConsoleSection = {
  path: '/access',
  position: 90,
  title: 'Access',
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
    ]),
  routes: (relay) =>
    new Hono()
      .route('/', keyRoutes(relay))
      .route('/bells', bellRoutes(relay))
      .route('/refusals', refusalRoutes(relay))
      .route('/alerts', alertRoutes(relay))
      .route('/audit', auditRoutes(relay)),
};

export const sections = [access];
