import { lastAuditMigration } from './last.ts';
import { restoresMigration } from './restores.ts';

export const migrations = [restoresMigration, lastAuditMigration];
