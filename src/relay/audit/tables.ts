import { lastAuditMigration } from './last-audit.ts';
import { restoresMigration } from './restores.ts';

export const migrations = [restoresMigration, lastAuditMigration];
