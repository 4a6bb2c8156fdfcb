import { scheduledJobsMigration } from '../platform/chores/scheduled.ts';
import { leasesExpiry, leasesMigration } from '../platform/store/leases.ts';

export const migrations = [leasesMigration, scheduledJobsMigration];

export const expiries = [leasesExpiry];
