// The steps that every change of settings shares, from the command line or the console: check it, write it, alert.

import { isDeepStrictEqual } from 'node:util';
import { readSources } from '../../platform/config/sources.ts';
import type { Context } from '../../platform/context.ts';
import { reasonOf, UsageError } from '../../platform/errors.ts';
import type { Message } from '../../platform/messages.ts';
import { raiseAlert } from '../alerts/raise.ts';
import { SettingsDraft } from './draft.ts';
import { messages } from './edit-messages.ts';

export interface SettingsChange {
  /** Such as bell_added. */
  change: string;
  title: Message;
  /** What happened, with no secret. */
  fact: Message;
  /** What follows `waxbell` in the command that the owner should run if it was not they. */
  undo: string;
  page: string;
  data: Record<string, unknown>;
  /** What follows `waxbell` in the command that makes this change, with placeholders for secrets. */
  command: string;
}

/** Edits the draft, and throws if the change is wrong. It may be called twice, and has no other effect. */
export type SettingsPlan<Change extends SettingsChange = SettingsChange> = (draft: SettingsDraft) => Change;

/**
 * Both files change, or neither. A change that alters nothing is not written or alerted.
 * `beforeWriting` runs once the change is known to be valid and possible.
 */
export async function changeSettings<Change extends SettingsChange>(
  context: Context,
  plan: SettingsPlan<Change>,
  beforeWriting?: (change: Change) => Promise<void>,
): Promise<Change & { changed: boolean }> {
  const { home, settings, store, clock } = context;
  if (beforeWriting) {
    const { change, changed } = prepare(context, plan);
    if (changed) await beforeWriting(change);
  }
  return store.write(async (tx) => {
    await tx.lock('settings');
    const { base, draft, change, changed } = prepare(context, plan);
    if (!changed) return { ...change, changed };
    await raiseAlert(tx, clock.now(), {
      type: 'settings.changed',
      title: change.title,
      text: messages.changed(change.fact, change.undo),
      page: change.page,
      data: { change: change.change, ...change.data },
    });
    if (!isDeepStrictEqual(readSources(home), base)) throw new UsageError(messages.changedMeanwhile);
    // In `serve` this runs every check of a start, so it comes before the files are written.
    settings.reload(draft.result());
    try {
      draft.save();
    } catch (error) {
      settings.reload(base);
      throw new UsageError(messages.notSaved(reasonOf(error), change.command), { cause: error });
    }
    tx.hint('settings');
    return { ...change, changed };
  });
}

function prepare<Change extends SettingsChange>(context: Context, plan: SettingsPlan<Change>) {
  const { home, settings } = context;
  try {
    settings.reload(readSources(home));
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(messages.correctFileFirst(error.message)) : error;
  }
  const draft = new SettingsDraft(context);
  const change = plan(draft);
  settings.parse(draft.result());
  const readOnly = draft.readOnlyFile();
  if (readOnly) throw new UsageError(messages.readOnly(readOnly, change.command));
  return {
    base: settings.sources,
    draft,
    change,
    changed: !isDeepStrictEqual(draft.result(), settings.sources),
  };
}
