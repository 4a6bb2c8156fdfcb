// What has changed since a run began, in the git repository in which the command runs.

import { execFile } from 'node:child_process';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SECOND } from '../../../platform/clock.ts';
import { wrapInSandbox } from '../../../platform/sandbox/sandbox.ts';
import type { SupervisedCommand } from '../runner/supervise.ts';

type GitContext = Pick<SupervisedCommand, 'cwd' | 'env' | 'sandbox'>;

interface Snapshot {
  /** Undefined before the first commit. */
  head?: string;
  /** The files that differ from HEAD, each with its change time and size. */
  stamps: Map<string, string>;
}

export interface WorkspaceChanges {
  files: number;
  /** Where HEAD is now, if it has moved. */
  newHead?: string;
  /** `newHead`, but only if that commit was made during the run. A checkout or a pull moves HEAD too. */
  newCommit?: string;
  /** Differs whenever HEAD or a changed file changes again. */
  fingerprint: string;
}

const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-renames', '--untracked-files=all'];
const HEAD = /^# branch\.oid ([0-9a-f]+)\0/;
const ENTRY = /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) (.+)$/s;
const REFLOG = ['log', '--walk-reflogs', '--no-show-signature', '--max-count=1000', '--format=%H %gs'];
/** The reflog entries that create a commit, and not those of a checkout, a reset or a fast-forward. */
const CREATES_COMMIT =
  /^(\w+) (?:(?:commit|revert|am|cherry-pick)\b[^:\n]*: (?!fast-forward$)|(?:rebase|pull)\b.*? \((?:pick|reword|edit|squash|fixup|continue)\): |(?:merge|pull)\b.*: Merge made by )/gm;

export class Workspace {
  readonly #root: GitContext;
  readonly #before: Snapshot;
  readonly #madeBefore: Set<string>;

  /** Undefined outside a repository, or where git cannot be run. */
  static async at(context: GitContext, signal: AbortSignal): Promise<Workspace | undefined> {
    try {
      const topLevel = await git(context, ['rev-parse', '--show-toplevel'], signal);
      const root = { ...context, cwd: topLevel.slice(0, -1) };
      const before = await snapshot(root, signal);
      return new Workspace(root, before, before.head ? await commitsMade(root, signal) : new Set());
    } catch {
      return undefined;
    }
  }

  private constructor(root: GitContext, before: Snapshot, madeBefore: Set<string>) {
    this.#root = root;
    this.#before = before;
    this.#madeBefore = madeBefore;
  }

  /** Undefined if git fails or is too slow. */
  async changes(signal?: AbortSignal): Promise<WorkspaceChanges | undefined> {
    try {
      const { head, stamps } = await snapshot(this.#root, signal);
      const newHead = head === this.#before.head ? undefined : head;
      const touched = [...stamps.keys(), ...this.#before.stamps.keys()].filter(
        (path) => stamps.get(path) !== this.#before.stamps.get(path),
      );
      const committed = newHead ? await this.#committed(newHead, signal) : [];
      return {
        files: new Set([...touched, ...committed]).size,
        newHead,
        newCommit: newHead && (await this.#isNew(newHead, signal)) ? newHead : undefined,
        fingerprint: JSON.stringify([newHead, touched.map((path) => [path, stamps.get(path)])]),
      };
    } catch {
      return undefined;
    }
  }

  async #isNew(commit: string, signal?: AbortSignal): Promise<boolean> {
    return !this.#madeBefore.has(commit) && (await commitsMade(this.#root, signal)).has(commit);
  }

  async #committed(head: string, signal?: AbortSignal): Promise<string[]> {
    const [listing, ...commits] = this.#before.head
      ? ['diff-tree', this.#before.head, head]
      : ['ls-tree', head];
    const names = await git(this.#root, [listing, '-r', '-z', '--name-only', ...commits], signal);
    return names.split('\0').slice(0, -1);
  }
}

async function snapshot(root: GitContext, signal?: AbortSignal): Promise<Snapshot> {
  const status = await git(root, STATUS, signal);
  const paths = status.split('\0').flatMap((entry) => ENTRY.exec(entry)?.[1] ?? []);
  return {
    head: HEAD.exec(status)?.[1],
    stamps: new Map(paths.map((path) => [path, stampOf(join(root.cwd, path))])),
  };
}

/** The commits that were made in this working tree, according to the reflog. */
async function commitsMade(root: GitContext, signal?: AbortSignal): Promise<Set<string>> {
  const reflog = await git(root, [...REFLOG, 'HEAD', '--'], signal);
  return new Set(Array.from(reflog.matchAll(CREATES_COMMIT), ([, commit = '']) => commit));
}

function stampOf(file: string): string {
  try {
    const { ctimeMs, size } = lstatSync(file);
    return `${ctimeMs} ${size}`;
  } catch {
    return 'gone';
  }
}

/**
 * Runs git without optional locks, since the command may be running git too. Git runs in the command's sandbox, since
 * the repository's settings can name programs, such as a filter, that even `git status` runs.
 */
async function git({ cwd, env, sandbox }: GitContext, args: string[], signal?: AbortSignal): Promise<string> {
  const flags = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
  const [program, ...argv] = wrapInSandbox(sandbox, cwd, ['git', ...flags, ...args]);
  const options = { cwd, env, signal, timeout: 30 * SECOND, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(program, argv, options)).stdout;
}
