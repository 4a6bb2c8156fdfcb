// Adds, edits and removes alert channels. A channel is told before it is changed, so that nobody can silence it unseen.

import { isDeepStrictEqual } from 'node:util';
import type { YamlMapping } from '../../platform/config/yaml-print.ts';
import type { Context } from '../../platform/context.ts';
import { Refusal, reasonOf, UsageError } from '../../platform/errors.ts';
import type { Message } from '../../platform/messages.ts';
import {
  alertChannels,
  CHANNEL_SCHEMAS,
  configuredAlertChannels,
  withChannelIds,
} from '../alerts/channels.ts';
import { deliverHeldAlerts } from '../alerts/delivery.ts';
import { type AlertDelivery, sendAlertNow } from '../alerts/manage.ts';
import { ALERTS_PAGE } from '../alerts/push.ts';
import { changeSettings, type SettingsChange, type SettingsPlan } from './change.ts';
import { SettingsDraft } from './draft.ts';
import { messages } from './edit-messages.ts';
import {
  checkVersion,
  describeEntry,
  type EntryDescription,
  FieldError,
  type FieldSchemas,
  hasUrl,
  placeholderFlags,
  type TypedFields,
  toWrittenFields,
} from './fields.ts';

const PATH = [alertChannels.key];

/** The fields of each kind of channel. */
export const CHANNEL_FIELDS = new Map<string, FieldSchemas>(
  CHANNEL_SCHEMAS.map(({ shape: { kind, ...fields } }) => [kind.value, fields]),
);

export interface ChangedChannel {
  channel: string;
  changed: boolean;
  /** Whether the channel took the notice of its change. One that is dead can still be mended or removed. */
  notice?: AlertDelivery;
}

type ChannelChange = SettingsChange & { id: string };

export function describeChannels(context: Context): (EntryDescription & { id: string })[] {
  return listEntries(new SettingsDraft(context)).map(({ id, kind, entry }) => ({
    id,
    ...describeEntry(entry, CHANNEL_FIELDS.get(kind)),
  }));
}

export async function addChannel(
  context: Context,
  kind: string,
  typed: TypedFields,
): Promise<ChangedChannel> {
  const schemas = CHANNEL_FIELDS.get(kind);
  if (!schemas) throw new FieldError('kind', messages.unknownKind([...CHANNEL_FIELDS.keys()].join(', ')));
  const { id, changed } = await changeSettings(context, (draft) => {
    const fields = toWrittenFields(draft, { schemas, label: `alert_${kind}` }, typed);
    // One mail server can serve several channels.
    const hasSameRecipients = draft.entries(PATH).some(({ to }) => isDeepStrictEqual(to, fields.to));
    if (hasSameRecipients && hasUrl(context.settings, PATH, typed.url))
      throw new FieldError('url', messages.channelExists);
    draft.addEntry(PATH, { kind, ...(fields as YamlMapping) });
    const id = listEntries(draft).at(-1)?.id ?? kind;
    return {
      ...channelChange('channel_added', id, messages.channelAddedTitle, messages.channelAdded(id)),
      undo: `alert remove ${id}`,
      command: `alert add --kind ${kind}${placeholderFlags(fields)}`,
    };
  });
  return { channel: id, changed };
}

export function editChannel(
  context: Context,
  name: string,
  typed: TypedFields,
  version?: string,
): Promise<ChangedChannel> {
  return changeAfterNotice(context, messages.channelAboutToChange, (draft) => {
    const { id, kind, entry, index } = findEntry(draft, name);
    version ??= describeEntry(entry).version;
    checkVersion(entry, version);
    const options = { schemas: CHANNEL_FIELDS.get(kind) ?? {}, label: `alert_${kind}`, existing: entry };
    const fields = toWrittenFields(draft, options, typed);
    draft.editEntry(PATH, index, fields);
    const fact = messages.channelEdited(id, Object.keys(fields).join(', '));
    return {
      ...channelChange('channel_edited', id, messages.channelEditedTitle, fact),
      command: `alert edit ${id}${placeholderFlags(fields)}`,
    };
  });
}

export function removeChannel(context: Context, name: string, version?: string): Promise<ChangedChannel> {
  return changeAfterNotice(context, messages.channelAboutToGo, (draft) => {
    const { id, entry, index } = findEntry(draft, name);
    // The second call of this plan must find the channel that was told.
    version ??= describeEntry(entry).version;
    checkVersion(entry, version);
    draft.removeEntry(PATH, index);
    return {
      ...channelChange('channel_removed', id, messages.channelRemovedTitle, messages.channelRemoved(id)),
      command: `alert remove ${id}`,
    };
  });
}

async function changeAfterNotice(
  context: Context,
  fact: (id: string) => Message,
  plan: SettingsPlan<ChannelChange>,
): Promise<ChangedChannel> {
  let notice: AlertDelivery | undefined;
  const { id, changed } = await changeSettings(context, plan, async ({ id, undo, page, data }) => {
    const alert = {
      type: 'channel.leaving',
      title: messages.channelNoticeTitle,
      text: messages.changed(fact(id), undo),
      page,
      data,
    };
    try {
      const channels = configuredAlertChannels(context.settings).filter((channel) => channel.id === id);
      for (const channel of channels) await deliverHeldAlerts(context, channel);
      [notice] = await sendAlertNow(context, channels, alert);
    } catch (error) {
      // This process lacks a channel's variable.
      if (!(error instanceof UsageError)) throw error;
      notice = { channel: id, delivered: false, error: reasonOf(error) };
    }
  });
  return { channel: id, changed, notice };
}

function channelChange(change: string, id: string, title: Message, fact: Message) {
  return { change, id, title, fact, undo: 'console --sign-out', page: ALERTS_PAGE, data: { channel: id } };
}

function listEntries(draft: SettingsDraft) {
  return withChannelIds(
    draft.entries(PATH).map((entry, index) => ({ kind: String(entry.kind), entry, index })),
  );
}

/** By its id, or by its kind if it is the only one of that kind. */
function findEntry(draft: SettingsDraft, given: string) {
  const name = given.trim().toLowerCase();
  const entries = listEntries(draft);
  const [found, another] = entries.filter(({ id, kind }) => name === id || name === kind);
  if (found && !another) return found;
  throw new Refusal('not_found', messages.noSuchChannel(entries.map(({ id }) => id).join(', ')));
}
