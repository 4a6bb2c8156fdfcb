import { runDoctor } from '../../src/app/doctor.ts';

/** The report on a test's relay, or on anything else that has `deps`. */
export const doctorReport = ({ deps }) => runDoctor(deps);

export const codesOf = ({ problems }, name) =>
  problems.filter(({ check }) => check === name).map(({ code }) => code);

export const statusesOf = ({ checks }) =>
  Object.fromEntries(checks.map(({ name, status }) => [name, status]));
