// Adds, edits and removes the bells in the settings. A `command` bell can only be removed: whoever could set one
// could run any program.

import type { YamlMapping } from '../../platform/config/yaml-print.ts';
import type { Context } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { Message } from '../../platform/messages.ts';
import { normalizeName } from '../access/names.ts';
import { changeSettings } from '../settings/change.ts';
import { SettingsDraft } from '../settings/draft.ts';
import { messages as settingsMessages } from '../settings/edit-messages.ts';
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
} from '../settings/fields.ts';
import { agentAndOperatorNames } from './can-read.ts';
import { messages } from './edit-messages.ts';
import { BELL_KINDS } from './ringing/kinds.ts';
import { doorbells, rateLimitFields } from './settings.ts';

export const BELLS_PAGE = '/access/bells';

/** The fields of each kind of bell that can be set outside the file. */
export const BELL_FIELDS = new Map<string, FieldSchemas>(
  Object.entries(BELL_KINDS)
    .filter(([kind]) => kind !== 'command')
    .map(([kind, { settings }]) => [kind, { ...settings, ...rateLimitFields }]),
);

export interface ChangedBell {
  bell: string;
  changed: boolean;
}

export function describeBells(context: Context): (EntryDescription & { id: string; agent: string })[] {
  return listEntries(new SettingsDraft(context)).map(({ id, agent, kind, entry }) => ({
    id,
    agent,
    ...describeEntry(entry, BELL_FIELDS.get(kind)),
  }));
}

export async function addBell(
  context: Context,
  name: string,
  kind: string,
  typed: TypedFields,
): Promise<ChangedBell> {
  const agent = normalizeName(name);
  const schemas = fieldsOf(context, kind);
  if (!(await agentAndOperatorNames(context.store.db)).has(agent))
    throw new Refusal('not_found', messages.noSuchAgent);

  const { id, changed } = await changeSettings(context, (draft) => {
    const path = [doorbells.key, writtenNames(draft).find((key) => normalizeName(key) === agent) ?? agent];
    const fields = toWrittenFields(draft, { schemas, label: `bell_${agent}` }, typed);
    if (hasUrl(context.settings, path, typed.url)) throw new FieldError('url', messages.exists(agent));
    draft.addEntry(path, { kind, ...(fields as YamlMapping) });
    const id = `${agent}/${draft.entries(path).length}`;
    return {
      ...bellChange('bell_added', { id, agent, kind }, messages.addedTitle(agent), messages.added(id, kind)),
      undo: `bell remove ${id}`,
      command: `bell add ${agent} --kind ${kind}${placeholderFlags(fields)}`,
    };
  });
  return { bell: id, changed };
}

export async function editBell(
  context: Context,
  name: string,
  typed: TypedFields,
  version?: string,
): Promise<ChangedBell> {
  const { id, changed } = await changeSettings(context, (draft) => {
    const bell = findEntry(draft, name, version);
    const { id, agent, kind, entry, path, index } = bell;
    const options = { schemas: fieldsOf(context, kind), label: `bell_${agent}`, existing: entry };
    const fields = toWrittenFields(draft, options, typed);
    draft.editEntry(path, index, fields);
    return {
      ...bellChange(
        'bell_edited',
        bell,
        messages.editedTitle(agent),
        messages.edited(id, Object.keys(fields).join(', ')),
      ),
      undo: `bell pause ${id}`,
      command: `bell edit ${id}${placeholderFlags(fields)}`,
    };
  });
  return { bell: id, changed };
}

export async function removeBell(context: Context, name: string, version?: string): Promise<ChangedBell> {
  const { id, changed } = await changeSettings(context, (draft) => {
    const bell = findEntry(draft, name, version);
    const { id, agent, kind, path, index } = bell;
    draft.removeEntry(path, index);
    return {
      ...bellChange('bell_removed', bell, messages.removedTitle(agent), messages.removed(id, kind)),
      undo: 'console --sign-out',
      command: `bell remove ${id}`,
    };
  });
  return { bell: id, changed };
}

function bellChange(
  change: string,
  { id, agent, kind }: { id: string; agent: string; kind: string },
  title: Message,
  fact: Message,
) {
  return { change, id, title, fact, page: BELLS_PAGE, data: { agent, bell: id, kind } };
}

function fieldsOf({ home }: Context, kind: string): FieldSchemas {
  const schemas = BELL_FIELDS.get(kind);
  if (schemas) return schemas;
  if (kind === 'command') throw new UsageError(messages.commandOnlyInFile(home.settingsFile));
  throw new FieldError('kind', settingsMessages.unknownKind([...BELL_FIELDS.keys()].join(', ')));
}

function writtenNames(draft: SettingsDraft): string[] {
  return Object.keys(draft.get([doorbells.key]) ?? {});
}

function listEntries(draft: SettingsDraft) {
  return writtenNames(draft).flatMap((key) => {
    const [path, agent] = [[doorbells.key, key], normalizeName(key)];
    return draft.entries(path).map((entry, index) => ({
      id: `${agent}/${index + 1}`,
      agent,
      kind: String(entry.kind),
      entry,
      path,
      index,
    }));
  });
}

/** By its id, or by its agent's name if that has only one. */
function findEntry(draft: SettingsDraft, given: string, version: string | undefined) {
  const name = normalizeName(given);
  const matches = listEntries(draft).filter(({ id, agent }) => name === id || name === agent);
  const [found] = matches;
  if (!found) throw new Refusal('not_found', messages.noSuchBell);
  if (matches.length > 1) throw new UsageError(messages.severalBells(matches.map(({ id }) => id).join(', ')));
  checkVersion(found.entry, version);
  return found;
}
