// Lists each room with the description that agents see, and how many letters are not yet posted to its channel.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { AgentLabel, Badge, Panel, Table, type TableRow, UserText } from '../../../console/components.tsx';
import type { Relay } from '../../../platform/context.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import { isRoom } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { messages } from './messages.ts';

export async function roomPanel(
  { store, featureRecipients }: Relay,
  language: Language,
): Promise<JSX.Element | undefined> {
  const rooms = (await featureRecipients()).filter(({ name }) => isRoom(name));
  if (rooms.length === 0) return undefined;
  const t = translate(messages, language);
  const rows: TableRow[] = [];
  for (const { name, description, wake } of rooms) {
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
    rows.push({ id: name, cells });
  }
  return (
    <Panel title={t.rooms}>
      <Table columns={[t.room, t.notPosted, t.posting]} rows={rows} />
    </Panel>
  );
}
