// Ordinary letters of 1 KiB, by turns in English and in Thai, and no two alike.

export const SENDERS = ['muse', 'grok', 'chatgpt', 'claude'];

const BYTES = 1024;
const PROSE = [
  'I went through the draft of the quarterly report (v2.4, see docs/report.md) and left notes on pages 3 to 7. ' +
    'The totals in table 2 do not match https://example.com/sales?year=2026, so please check them by Friday, 14:30. ',
  'อ่านร่างรายงานประจำไตรมาส (ฉบับ v2.4 ใน docs/report.md) แล้ว และเขียนความเห็นไว้ที่หน้า 3 ถึง 7 ' +
    'ยอดรวมในตารางที่ 2 ไม่ตรงกับ https://example.com/sales?year=2026 ช่วยตรวจให้ก่อนวันศุกร์ 14:30 น. ',
];

/** English for an even `turn`, and Thai for an odd one. */
export function prose(turn, bytes) {
  const text = PROSE[turn % PROSE.length].repeat(8);
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return text.slice(0, read);
}

const BODIES = PROSE.map((_, turn) => prose(turn, BYTES - 10));

/** Each sender writes to the next. */
export function letter(number) {
  const turn = Math.floor(number / SENDERS.length);
  return {
    from: SENDERS[number % SENDERS.length],
    draft: {
      to: SENDERS[(number + 1) % SENDERS.length],
      subject: 'Quarterly report',
      body: `${BODIES[turn % BODIES.length]} ${String(number).padStart(9, '0')}`,
    },
  };
}
