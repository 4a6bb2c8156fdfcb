import { DAY } from '../../platform/clock.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import type { MacedDocument } from '../board/tables.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    workers: MacedDocument & { id: string; agent: string; seen_at: number; task_id: string | null };
  }
}

/** The board's first migration creates `workers`. */
export const migrations = [];

export const expiries = [defineExpiry('workers', ['id'], (eb, { now }) => eb('seen_at', '<', now - DAY))];
