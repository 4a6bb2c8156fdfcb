import { scheduledJobsMigration } from '../platform/chores/scheduled.ts';
import { runningSettingsExpiry, runningSettingsMigration } from '../platform/config/running.ts';
import { leasesExpiry, leasesMigration } from '../platform/store/leases.ts';

export const migrations = [leasesMigration, scheduledJobsMigration, runningSettingsMigration];

export const expiries = [leasesExpiry, runningSettingsExpiry];

export const bookkeeping = ['running_settings'];
