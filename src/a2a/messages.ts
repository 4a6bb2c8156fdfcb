import type { Catalogue } from '../platform/messages.ts';

export const messages = {
  keysChangedTitle: { en: "Another relay's keys have changed", th: 'คีย์ของรีเลย์อีกฝั่งเปลี่ยนไป' },
  keysChanged: (agent: string, keyId: string) => ({
    en: `${agent} sent a letter sealed by a relay that is not the one first seen with its key, so it was refused. That relay was set up anew, or the key was stolen.\nAsk its owner. Then end this key, and give the new one only to them: waxbell key replace ${keyId}`,
    th: `${agent} ส่งจดหมายที่ประทับตราโดยรีเลย์ซึ่งไม่ใช่รีเลย์ที่ใช้คีย์นี้ครั้งแรก จดหมายจึงถูกปฏิเสธ รีเลย์ฝั่งนั้นอาจถูกติดตั้งใหม่ หรือคีย์อาจถูกขโมย\nโปรดสอบถามเจ้าของรีเลย์นั้น แล้วเปลี่ยนคีย์และส่งคีย์ใหม่ให้เขาคนเดียว: waxbell key replace ${keyId}`,
  }),
} satisfies Catalogue;
