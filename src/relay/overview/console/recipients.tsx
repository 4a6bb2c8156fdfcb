// Lists each room and contact with the description that agents see, and how many letters have yet to go out to it.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Badge, Panel, Table, type TableRow, UserText } from '../../../console/components.tsx';
import type { Recipient } from '../../../feature.ts';
import type { Relay } from '../../../platform/context.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import { isRoom } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { messages } from './messages.ts';

export async function recipientPanels(
  { store, featureRecipients }: Relay,
  language: Language,
): Promise<JSX.Element> {
  const t = translate(messages, language);

  async function toRow({ name, description, wake }: Recipient): Promise<TableRow> {
    const { unread } = await readBox(store.db, name);
    const cells = [
      <AgentLabel name={name} href={`/mail?agent=${encodeURIComponent(name)}`}>
        <UserText text={description} />
      </AgentLabel>,
      <span class={unread > 0 ? undefined : 'faint'}>{unread.toLocaleString('en')}</span>,
      wake === 'down' ? (
        <a href="/access/alerts">
          <Badge tone="bad">{t.down}</Badge>
        </a>
      ) : (
        <Badge>{t.noKnownFault}</Badge>
      ),
    ];
    return { id: name, cells };
  }

  const panel = async (title: string, columns: string[], recipients: Recipient[]) =>
    recipients.length > 0 && (
      <Panel title={title}>
        <Table columns={columns} rows={await Promise.all(recipients.map(toRow))} />
      </Panel>
    );
  const all = await featureRecipients();
  const [rooms, contacts] = [all.filter(({ name }) => isRoom(name)), all.filter(({ name }) => !isRoom(name))];
  return (
    <>
      {await panel(t.rooms, [t.room, t.notPosted, t.posting], rooms)}
      {await panel(t.contacts, [t.contact, t.waiting, t.sending], contacts)}
    </>
  );
}
