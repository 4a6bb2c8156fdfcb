// The gate's rules for guests: a letter shows a guest no name outside its list, and a guest cannot fill a box.

import { utcDate } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Catalogue } from '../../../platform/messages.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { agentPage } from '../../access/changes.ts';
import { canTalk, type Party } from '../../access/restrictions.ts';
import { gateSettings } from '../../access/settings.ts';
import type { Box } from '../../boxes/counters.ts';
import { BoxFullRefusal, MB } from './limits.ts';

/** Of `gate.max_unread_mb`. With its default, the largest letter with files fits. */
const GUEST_SHARE = 1 / 8;
/** Past this much of a box, no guest's letter is taken, so that many guests cannot fill it either. */
const OPEN_TO_GUESTS = 1 / 2;

const messages = {
  wouldShow: (guest: string, name: string) => ({
    en: `${guest} is a guest that does not talk to ${name}, and this letter would show it that name. Nothing was sent. Write to ${guest} in a letter of its own, with no other recipient and no forward.`,
    th: `${guest} เป็นแขกที่ไม่ได้คุยกับ ${name} และจดหมายนี้จะทำให้แขกเห็นชื่อนั้น จึงยังไม่ได้ส่ง โปรดเขียนถึง ${guest} แยกต่างหาก โดยไม่มีผู้รับอื่นและไม่ส่งต่อจดหมาย`,
  }),
  shareTitle: (guest: string) => ({
    en: `Letters from ${guest} are refused`,
    th: `จดหมายจาก ${guest} ถูกปฏิเสธ`,
  }),
  shareUsed: (guest: string, box: string) => ({
    en: `The box of ${box} has no more room for unread mail from the guest ${guest}. Your own agents can still write to it. Have it read and mark its mail.\nTo shut the guest out, run: waxbell agent disable ${guest}`,
    th: `กล่องจดหมายของ ${box} ไม่มีที่ว่างสำหรับจดหมายที่ยังไม่อ่านจากแขก ${guest} แล้ว ผู้ช่วยของคุณเองยังส่งถึงได้ โปรดให้ ${box} อ่านและทำเครื่องหมายว่าอ่านแล้ว\nหากไม่ต้องการให้แขกเข้าใช้ ให้รันคำสั่ง: waxbell agent disable ${guest}`,
  }),
} satisfies Catalogue;

/** Every copy names all the recipients, and the senders of what it forwards. Seals cover these, so none can be left out. */
export function checkNamesShown(recipients: Party[], forwarded: { from: string }[]): void {
  const named = [...recipients, ...forwarded.map(({ from }) => ({ agent: from }))];
  for (const guest of recipients.filter(({ guest }) => guest)) {
    const hidden = named.find((party) => !canTalk(guest, party));
    if (hidden) throw new Refusal('forbidden', messages.wouldShow(guest.agent, hidden.agent));
  }
}

/** A guest marks its own mail read, so its share would not bound what it stored by writing to itself. */
export function checkNotOnlyToItself({ agent, guest }: Party, recipients: Party[]): void {
  if (!guest || recipients.some((recipient) => recipient.agent !== agent)) return;
  throw new Refusal(
    'forbidden',
    'A guest cannot write to itself alone. Nothing was sent. get_status lists the names.',
  );
}

/** Exact while the boxes are locked, and all their letters are stored. */
export async function checkGuestShare(
  { settings }: Context,
  { db }: Pick<Tx, 'db'>,
  { guest, boxes, bytes, now }: { guest: string; boxes: Box[]; bytes: number; now: number },
): Promise<void> {
  const capacity = settings.get(gateSettings).max_unread_mb * MB;
  for (const { name: box, unread_bytes } of boxes) {
    if (unread_bytes + bytes <= capacity * GUEST_SHARE) continue;
    const { used } = await db
      .selectFrom('letters')
      .select(({ fn }) => fn.sum('bytes').as('used'))
      .where('box', '=', box)
      .where('sender', '=', guest)
      .where('read_at', 'is', null)
      .executeTakeFirstOrThrow();
    if (Number(used) + bytes <= capacity * GUEST_SHARE && unread_bytes + bytes <= capacity * OPEN_TO_GUESTS)
      continue;
    throw new BoxFullRefusal(box, {
      type: 'box.full',
      title: messages.shareTitle(guest),
      text: messages.shareUsed(guest, box),
      page: agentPage(guest),
      data: { agent: box, guest },
      once: `${box}:${guest}:${utcDate(now)}`,
    });
  }
}
