import type { Catalogue } from '../platform/messages.ts';

export const messages = {
  keysChangedTitle: { en: "Another relay's keys have changed", th: 'คีย์ของรีเลย์อีกฝั่งเปลี่ยนไป' },
  keysChanged: (agent: string, keyId: string) => ({
    en: `${agent} sent a letter sealed by a relay that is not the one first seen with its key, so it was refused. That relay was set up anew, or the key was stolen.\nAsk its owner. Then end this key, and give the new one only to them: waxbell key replace ${keyId}`,
    th: `${agent} ส่งจดหมายที่ประทับตราโดยรีเลย์ซึ่งไม่ใช่รีเลย์ที่ใช้คีย์นี้ครั้งแรก จดหมายจึงถูกปฏิเสธ รีเลย์ฝั่งนั้นอาจถูกติดตั้งใหม่ หรือคีย์อาจถูกขโมย\nโปรดสอบถามเจ้าของรีเลย์นั้น แล้วเปลี่ยนคีย์และส่งคีย์ใหม่ให้เขาคนเดียว: waxbell key replace ${keyId}`,
  }),
  repliesOnly: (guest: string) => ({
    en: `${guest} is another relay, which fetches only the replies to its own letters. Nothing was sent. Reply to one of its letters. To write to it first, the owner needs an invitation from there, for: waxbell contact add`,
    th: `${guest} เป็นรีเลย์อีกแห่ง ซึ่งรับเฉพาะคำตอบของจดหมายที่ตนส่งมา จึงยังไม่ได้ส่ง โปรดตอบจดหมายฉบับใดฉบับหนึ่งของ ${guest} หากต้องการเขียนไปก่อน เจ้าของต้องขอคำเชิญจากฝั่งนั้น แล้วใช้กับคำสั่ง: waxbell contact add`,
  }),
  noMoreReplies: (guest: string, replies: number, days: number) => ({
    en: `${guest} is another relay, which fetches at most ${replies} replies to a letter, within ${days} days. Nothing was sent. Reply to a newer letter of its.`,
    th: `${guest} เป็นรีเลย์อีกแห่ง ซึ่งรับคำตอบได้ไม่เกิน ${replies} ฉบับต่อจดหมาย และภายใน ${days} วัน จึงยังไม่ได้ส่ง โปรดตอบจดหมายฉบับที่ใหม่กว่า`,
  }),
} satisfies Catalogue;
