import { SECOND } from '../../platform/clock.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { lastAudit } from './last.ts';

type LastAudit = NonNullable<Awaited<ReturnType<typeof lastAudit>>>;

/** Unknown is not zero, so there is no reading before the first audit. */
function ofLastAudit(name: string, help: string, figure: (last: LastAudit) => number | undefined): Gauge {
  return {
    name: `last_audit_${name}`,
    help,
    async read({ store }) {
      const last = await lastAudit(store.db);
      const value = last && figure(last);
      return value === undefined ? [] : [{ value }];
    },
  };
}

export const auditGauges = [
  ofLastAudit('timestamp_seconds', 'When the latest audit ended.', ({ ran_at }) => ran_at / SECOND),
  ofLastAudit('finished', '1 if the latest audit ran to its end.', ({ failure }) =>
    Number(failure === undefined),
  ),
  ofLastAudit('findings', 'What the latest audit found, if it finished.', ({ failure, findings }) =>
    failure === undefined ? findings.length : undefined,
  ),
];
