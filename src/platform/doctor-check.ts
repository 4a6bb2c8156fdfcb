// What `doctor` asks of a feature. A check only reads: it writes nothing, rings nothing and alerts nobody.

import type { Context } from './context.ts';

export interface DoctorProblem {
  /** Part of the command's public output, so it is never renamed. */
  code: string;
  /** An error means that something is broken or unsafe. A warning may be the owner's choice. */
  severity: 'error' | 'warning';
  /** Holds no secret and nothing from a letter. */
  detail: string;
  fix: string;
}

/** What a checks.ts can report, by code. The manual's table of problems is generated from these. */
export type DoctorCodes = Record<
  string,
  [check: string, severity: DoctorProblem['severity'], meaning: string]
>;

export type DoctorProblems = Iterable<DoctorProblem> | AsyncIterable<DoctorProblem>;

export interface DoctorCheck {
  name: string;
  /** The part that needs no database. It runs even when the database is broken. */
  withoutStore?(context: Omit<Context, 'store'>): DoctorProblems;
  /** Runs on a store at the current schema, unless `withoutStore` has found an error. */
  withStore?(context: Context): DoctorProblems;
}

/** Returns a function that makes a problem, and accepts only these codes. */
export function problemFactory<Code extends string>(codes: Record<Code, DoctorCodes[string]>) {
  return (code: Code, detail: string, fix: string): DoctorProblem => {
    const [, severity] = codes[code];
    return { code, severity, detail, fix };
  };
}

/** For a path in a command that the owner will paste. */
export function shellQuote(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
