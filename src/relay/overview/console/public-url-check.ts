// Whether `public_url` has been seen to lead to this relay. The check calls out, so it runs only when the owner asks,
// and the URL that passed it is kept in data/.

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPublicUrlProblem } from '../../../http/checks.ts';
import { readText } from '../../../platform/config/files.ts';
import type { Context } from '../../../platform/context.ts';
import type { DoctorProblem } from '../../../platform/doctor-check.ts';

const fileOf = ({ home }: Context) => join(home.data, 'checked-url');

export function hasPassedCheck(context: Context, url: string): boolean {
  return readText(fileOf(context)) === url;
}

export async function checkPublicUrl(context: Context, url: string): Promise<DoctorProblem | undefined> {
  const problem = await findPublicUrlProblem(context, url);
  if (problem) rmSync(fileOf(context), { force: true });
  else writeFileSync(fileOf(context), url);
  return problem;
}
