// Whether a running command is active, judged by its output, processes, CPU time and files.

import type { z } from 'zod';
import { SECOND } from '../../../platform/clock.ts';
import type { RunningCommand } from '../runner/supervise.ts';
import type { reportRun } from '../tools.ts';
import { latestUsage, type TokenUsage } from './receipt.ts';
import type { Workspace, WorkspaceChanges } from './workspace.ts';

export type RunReportFields = Omit<z.input<typeof reportRun.input>, 'id' | 'run_id' | 'lease_token'>;

/** A share of one core. An idle program still runs its timers, and uses less than this. */
const BUSY_SHARE = 0.02;

export class ActivityMonitor {
  readonly #command: RunningCommand;
  readonly #workspace: Workspace | undefined;
  #printed = 0;
  #fingerprint: string | undefined;
  #tree = { at: performance.now(), children: 0, cpuSeconds: 0 };
  #cpuSeconds = 0;
  #usage: TokenUsage = {};

  constructor(command: RunningCommand, workspace: Workspace | undefined) {
    this.#command = command;
    this.#workspace = workspace;
  }

  /** What has happened since the last sample. Whatever cannot be observed is left out. */
  async sample(signal: AbortSignal): Promise<RunReportFields> {
    const changes = await this.#workspace?.changes(signal);
    const { active, ...tree } = await this.#sampleTree();
    const signs = [this.#hasPrinted(), changes !== undefined && this.#hasWritten(changes)];
    return {
      ...tree,
      ...toWorkspaceReportFields(changes),
      ...this.usage(),
      active: signs.includes(true) || active,
    };
  }

  /** The running totals that the command has printed. They are kept here, since old output is discarded. */
  usage(): TokenUsage {
    return Object.assign(this.#usage, latestUsage(this.#command.stdout.text));
  }

  async #sampleTree(): Promise<RunReportFields> {
    const members = await this.#command.processes();
    if (!members?.length) return {};
    const before = this.#tree;
    const now = {
      at: performance.now(),
      children: members.length - 1,
      cpuSeconds: members.reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0),
    };
    // The sum falls when a process exits and no other in the tree waits for it.
    const used = Math.max(0, now.cpuSeconds - before.cpuSeconds);
    this.#tree = now;
    this.#cpuSeconds += used;
    return {
      active: now.children !== before.children || used > (BUSY_SHARE * (now.at - before.at)) / SECOND,
      children: now.children,
      cpu_seconds: Math.round(100 * this.#cpuSeconds) / 100,
    };
  }

  #hasPrinted(): boolean {
    const before = this.#printed;
    this.#printed = this.#command.printed.length;
    return this.#printed > before;
  }

  #hasWritten({ fingerprint, files, newHead }: WorkspaceChanges): boolean {
    const before = this.#fingerprint;
    this.#fingerprint = fingerprint;
    return before === undefined ? files > 0 || newHead !== undefined : fingerprint !== before;
  }
}

export function toWorkspaceReportFields(changes: WorkspaceChanges | undefined): RunReportFields {
  return changes ? { files_changed: changes.files, head_moved: changes.newHead !== undefined } : {};
}
