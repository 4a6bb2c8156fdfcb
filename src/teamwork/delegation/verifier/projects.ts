// The verifier's settings: for each project, where its commits are and what is run on them. A task only
// names a project, so an agent chooses neither the repository nor the command.

import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { readText } from '../../../platform/config/files.ts';
import { boolean, commandLine, listOf, mapping, text, wholeNumber } from '../../../platform/config/schema.ts';
import { YamlFile } from '../../../platform/config/yaml-file.ts';
import { UsageError } from '../../../platform/errors.ts';
import { sandboxSetting } from '../../../platform/sandbox/sandbox.ts';
import type { CommandLine } from '../../../platform/spawn.ts';
import { label } from '../../board/fields.ts';
import type { CheckKind } from '../../board/run-results.ts';

export interface VerifierProject {
  repository: string;
  commands: Partial<Record<CheckKind, CommandLine>>;
  timeoutSeconds: number;
  sandbox?: z.output<typeof sandboxSetting>;
  /** The user's paths that a verification may read, such as a toolchain. */
  readOnly?: string[];
  /** Variables that a verification gets even though they look like credentials. */
  passEnv?: string[];
}

const MAX_PROJECTS = 100;
const DEFAULT_TIMEOUT_SECONDS = 600;
/** Git's rule for telling a URL from a path: a colon before the first slash. */
const REMOTE = /^[^/]+:/;

const project = mapping({
  repository: text.trim().min(1, 'is missing'),
  command: commandLine.nullish(),
  review: commandLine.nullish(),
  land: boolean.nullish(),
  timeout_seconds: wholeNumber(1, 86_400).nullish(),
  sandbox: sandboxSetting.nullish(),
  read_only: listOf(text.min(1, 'must not be empty')).nullish(),
  pass_env: listOf(text).nullish(),
})
  .refine(({ command, review }) => command || review, 'needs a command, a review or both')
  .refine(({ command, land }) => command || !land, 'has land, and so needs a command');

const settings = mapping({
  projects: z
    .record(z.string(), project, "must be a mapping with projects' names as its keys")
    .refine(
      (all) => Object.keys(all).length > 0 && Object.keys(all).length <= MAX_PROJECTS,
      `must name from 1 to ${MAX_PROJECTS} projects`,
    ),
});

export function readProjects(path: string): Map<string, VerifierProject> {
  const source = readText(path);
  if (source === undefined) throw new UsageError(`There is no file ${path}.`);
  const file = new YamlFile(path, source);
  const { data, error } = settings.safeParse(file.value);
  if (error) throw file.schemaError(error.issues);

  const projects = new Map<string, VerifierProject>();
  for (const [key, entry] of Object.entries(data.projects)) {
    const { repository, command, review, land, timeout_seconds, sandbox, read_only, pass_env } = entry;
    const at = ['projects', key];
    const name = label.safeParse(key);
    if (name.error) throw file.schemaError(name.error.issues, at);
    if (projects.has(name.data)) throw file.error(at, 'names the same project as an earlier entry');
    const folder = REMOTE.test(repository) ? undefined : resolve(dirname(path), repository);
    if (folder && !existsSync(folder))
      throw file.error([...at, 'repository'], `is neither a URL nor a folder: there is no ${folder}`);
    const readOnly = read_only?.map((each) => resolve(dirname(path), each.replace(/^~(?=\/|$)/, homedir)));
    const missing = readOnly?.find((each) => !existsSync(each));
    if (missing) throw file.error([...at, 'read_only'], `names ${missing}, which does not exist`);
    projects.set(name.data, {
      repository: folder ?? repository,
      commands: {
        verify: command ?? undefined,
        review: review ?? undefined,
        land: (land && command) || undefined,
      },
      timeoutSeconds: timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS,
      sandbox: sandbox ?? undefined,
      readOnly,
      passEnv: pass_env ?? undefined,
    });
  }
  return projects;
}
