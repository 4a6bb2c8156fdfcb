// What `doctor` asks of a feature. A check only looks: it writes nothing, rings nothing and alerts nobody.

import type { Context } from './context.ts';

export interface DoctorProblem {
  /** Released with the command, so it is never renamed. docs/operating.md lists them all. */
  code: string;
  /** After an error something does not work or is not safe. A warning may be as the owner wants it. */
  severity: 'error' | 'warning';
  /** Holds no secret and nothing from a letter. */
  detail: string;
  fix: string;
}

export type DoctorProblems = Iterable<DoctorProblem> | AsyncIterable<DoctorProblem>;

export interface DoctorCheck {
  name: string;
  /** What can be told without the database, and so is told when that is broken too. */
  withoutStore?(context: Omit<Context, 'store'>): DoctorProblems;
  /** Runs on a store at the current schema, unless `withoutStore` has found an error. */
  withStore?(context: Context): DoctorProblems;
}

export function doctorError(code: string, detail: string, fix: string): DoctorProblem {
  return { code, severity: 'error', detail, fix };
}

export function doctorWarning(code: string, detail: string, fix: string): DoctorProblem {
  return { code, severity: 'warning', detail, fix };
}

/** For a path in a command that the owner will paste. */
export function shellQuote(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
