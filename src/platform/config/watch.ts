// Makes a running process follow waxbell.yaml and .env. The files are read twice a second: unlike a file system watch,
// that works through renames, symlinks, bind mounts and network file systems.

import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { Chore } from '../chores/chore.ts';
import { SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import { reasonOf, UsageError } from '../errors.ts';
import {
  deleteReport,
  type ProcessName,
  REPORT_INTERVAL_MS,
  type SettingsReport,
  storeReport,
} from './running.ts';
import type { Settings } from './settings.ts';
import { UnsetVariableError } from './snapshot.ts';
import { readSources, type SettingsSources, sourcesDigest } from './sources.ts';

declare module '../store/store.ts' {
  interface HintTopics {
    /** waxbell itself has finished writing the files. */
    settings: true;
  }
}

const POLL_MS = SECOND / 2;
/** A half-written file can be valid, so the files count only once they have been left alone for this long. */
const SETTLE_MS = 0.6 * SECOND;
const ALERT_AFTER_MS = 5 * SECOND;
/** The owner may be on the way to the other file. */
const ALERT_OF_UNSET_VARIABLE_AFTER_MS = 60 * SECOND;

/** The files' text, or why they cannot be read. */
type FileState = SettingsSources | string;

type Verdict = Pick<SettingsReport, 'seen' | 'refused'>;

/** Runs `validate` now, and on all later settings before anything follows them. Call it before adding other listeners. */
export function validateSettings(settings: Settings, validate: () => void): void {
  validate();
  settings.onChange(() => {
    validate();
    // Throws if a pinned setting would stop the next start.
    settings.needingRestart();
  });
}

/** `describeLoaded` gives the report's `loaded`, and is called again after each change. */
export function settingsWatchChores(
  context: Context,
  process: ProcessName,
  describeLoaded: () => Promise<unknown[]>,
): Chore[] {
  const { settings, clock } = context;
  const events = new EventEmitter();
  let verdict: Verdict = { seen: sourcesDigest(settings.sources) };
  let described: { sources: SettingsSources; loaded: unknown[] } | undefined;
  let stored: { report: SettingsReport; at: number } | undefined;

  const watch = watchFiles(context, (next) => {
    verdict = next;
    events.emit('verdict');
  });
  const report: Chore = {
    name: 'report the settings',
    pauseMs: REPORT_INTERVAL_MS,
    triggeredBy(trigger) {
      events.on('verdict', trigger);
      return () => events.off('verdict', trigger);
    },
    async run() {
      const [{ sources }, facts] = [settings, { ...verdict, needs_restart: settings.needingRestart() }];
      if (described?.sources !== sources) described = { sources, loaded: await describeLoaded() };
      const report = { ...facts, loaded: described.loaded };
      const isFresh = stored && Math.abs(clock.now() - stored.at) < REPORT_INTERVAL_MS / 2;
      if (isFresh && isDeepStrictEqual(stored?.report, report)) return;
      await storeReport(context, process, report);
      stored = { report, at: clock.now() };
    },
    finish: () => deleteReport(context, process),
  };
  return [watch, report];
}

function watchFiles(
  { home, settings, store, clock, log }: Context,
  onVerdict: (verdict: Verdict) => void,
): Chore {
  let judged: FileState = settings.sources;
  let changing: { files: FileState; since: number } | undefined;
  let isKnownWhole = false;

  function readFiles(): FileState {
    try {
      return readSources(home);
    } catch (error) {
      return reasonOf(error);
    }
  }

  function takeUp(files: FileState): void {
    if (typeof files === 'string') throw new UsageError(files);
    settings.reload(files);
  }

  function judge(files: FileState): Verdict {
    const seen = typeof files === 'string' ? undefined : sourcesDigest(files);
    try {
      takeUp(files);
      log.info({ needs_restart: settings.needingRestart() }, 'the settings were reloaded');
      return { seen };
    } catch (error) {
      const reason = reasonOf(error);
      log.warn({ reason }, 'the changed settings are not in force, and the last good ones are kept');
      const grace = error instanceof UnsetVariableError ? ALERT_OF_UNSET_VARIABLE_AFTER_MS : ALERT_AFTER_MS;
      return { seen, refused: { reason, alert_at: clock.now() + grace } };
    }
  }

  return {
    name: 'watch the settings',
    pauseMs: POLL_MS,
    triggeredBy: (trigger) =>
      store.onHint('settings', () => {
        isKnownWhole = true;
        trigger();
      }),
    async run() {
      const [files, now, settleMs] = [readFiles(), clock.now(), isKnownWhole ? 0 : SETTLE_MS];
      isKnownWhole = false;
      if (isDeepStrictEqual(files, judged)) {
        changing = undefined;
        return undefined;
      }
      if (!changing || !isDeepStrictEqual(files, changing.files) || now < changing.since)
        changing = { files, since: now };
      if (now < changing.since + settleMs) return changing.since + settleMs;
      judged = files;
      onVerdict(judge(files));
      return undefined;
    },
  };
}
