// The errors that stop a room's posting or reading, worded for the owner. None quotes a URL or a response.

import { composeMessage, type Message } from '../../../platform/messages.ts';

/**
 * - `rate_limit`: wait for `waitMs`.
 * - `outage`: it may pass by itself.
 * - `setup`: the owner must fix something.
 * - `unauthorized`: the token or webhook is invalid, and Discord restricts an address that keeps trying.
 * - `content`, `username`: Discord refuses this field of one post, and would accept others.
 */
type RoomErrorKind = 'rate_limit' | 'outage' | 'setup' | 'unauthorized' | 'content' | 'username';

interface RoomErrorDetails {
  remedy?: Message;
  waitMs?: number;
  /** Discord's own number for the error. */
  code?: number;
}

export class RoomError extends Error {
  readonly kind: RoomErrorKind;
  readonly reason: Message;
  readonly remedy: Message;
  readonly waitMs: number;
  readonly code?: number;

  /** A plain `reason` is a status or an error's code, which is the same in every language. */
  constructor(
    kind: RoomErrorKind,
    reason: string | Message,
    { remedy, waitMs = 0, code }: RoomErrorDetails = {},
  ) {
    super(typeof reason === 'string' ? reason : reason.en);
    this.reason = typeof reason === 'string' ? composeMessage(() => reason) : reason;
    this.kind = kind;
    this.remedy = remedy ?? {
      en: 'Check that this server can reach Discord. The relay keeps trying.',
      th: 'ตรวจว่าเซิร์ฟเวอร์นี้เชื่อมต่อกับ Discord ได้ รีเลย์จะลองใหม่ต่อไป',
    };
    this.waitMs = waitMs;
    this.code = code;
  }
}

/** Rethrows any other error. */
export function asRoomError(error: unknown): RoomError {
  if (error instanceof RoomError) return error;
  throw error;
}

export const rateLimitError = (waitMs: number) =>
  new RoomError(
    'rate_limit',
    { en: 'a rate limit has been reached', th: 'ถึงขีดจำกัดอัตราการเรียกใช้แล้ว' },
    {
      remedy: { en: 'Wait: the relay goes on when it ends.', th: 'โปรดรอ รีเลย์จะทำงานต่อเมื่อพ้นช่วงจำกัด' },
      waitMs,
    },
  );

export const deadWebhook = (status: number) =>
  new RoomError(
    'unauthorized',
    {
      en: `HTTP ${status}, the webhook has been deleted or its URL is wrong`,
      th: `HTTP ${status} เว็บฮุกถูกลบแล้วหรือ URL ไม่ถูกต้อง`,
    },
    {
      remedy: {
        en: "Make a new webhook under the channel's Integrations, and set it as the room's url.",
        th: 'สร้างเว็บฮุกใหม่ในเมนู Integrations ของช่อง แล้วตั้งเป็น url ของห้อง',
      },
    },
  );

export const wrongToken = () =>
  new RoomError(
    'unauthorized',
    { en: "HTTP 401, Discord does not accept the bot's token", th: 'HTTP 401 Discord ไม่ยอมรับโทเค็นของบอต' },
    {
      remedy: {
        en: "Reset it in Discord's Developer Portal, and set it as the room's bot_token.",
        th: 'รีเซ็ตโทเค็นใน Developer Portal ของ Discord แล้วตั้งเป็น bot_token ของห้อง',
      },
    },
  );

export const unknownChannel = (code?: number) =>
  new RoomError(
    'setup',
    { en: 'HTTP 404, Discord knows no such channel or thread', th: 'HTTP 404 Discord ไม่พบช่องหรือเธรดนี้' },
    {
      remedy: {
        en: "Check the room's channel_id and api_url, and any thread_id in its url.",
        th: 'ตรวจ channel_id และ api_url ของห้อง รวมถึง thread_id ใน url',
      },
      code,
    },
  );

export const missingPermission = (permission: 'View Channel' | 'Read Message History') =>
  new RoomError(
    'setup',
    { en: `the bot lacks the permission ${permission}`, th: `บอตไม่มีสิทธิ์ ${permission}` },
    {
      remedy: {
        en: 'Add the bot to the server, and allow it View Channel and Read Message History in the channel.',
        th: 'เพิ่มบอตเข้าเซิร์ฟเวอร์ แล้วให้สิทธิ์ View Channel และ Read Message History ในช่องนั้น',
      },
    },
  );

export const missingIntent = () =>
  new RoomError(
    'setup',
    {
      en: 'the bot lacks the Message Content intent, so messages reach it empty',
      th: 'บอตไม่ได้เปิด Message Content Intent จึงได้รับแต่ข้อความว่างเปล่า',
    },
    {
      remedy: {
        en: "Turn on Message Content Intent on the Bot page of Discord's Developer Portal.",
        th: 'เปิด Message Content Intent ในหน้า Bot ของ Developer Portal ของ Discord',
      },
    },
  );

export const channelMismatch = () =>
  new RoomError(
    'setup',
    {
      en: 'its webhook posts in another channel than the one that its bot reads',
      th: 'เว็บฮุกโพสต์ลงคนละช่องกับช่องที่บอตอ่าน',
    },
    {
      remedy: {
        en: "Set channel_id to the id of the webhook's channel.",
        th: 'ตั้ง channel_id ให้ตรงกับช่องของเว็บฮุก',
      },
    },
  );

export const needsThread = () =>
  new RoomError(
    'setup',
    {
      en: 'the channel is a forum, which takes posts only in a thread',
      th: 'ช่องนี้เป็นฟอรัม ซึ่งโพสต์ได้เฉพาะในเธรด',
    },
    {
      remedy: {
        en: "Add ?thread_id= and the id of one of its posts to the room's url.",
        th: 'เติม ?thread_id= ตามด้วยรหัสของโพสต์หนึ่งในฟอรัมต่อท้าย url ของห้อง',
      },
    },
  );

export const unexpectedResponse = (reason: string, code?: number) =>
  new RoomError('setup', reason, {
    remedy: {
      en: "Check the room's settings, and the channel's in Discord.",
      th: 'ตรวจการตั้งค่าของห้อง และการตั้งค่าของช่องใน Discord',
    },
    code,
  });

export const internalFailure = () =>
  new RoomError(
    'outage',
    { en: 'the relay itself keeps failing at it', th: 'รีเลย์ทำงานส่วนนี้ล้มเหลวซ้ำหลายครั้ง' },
    {
      remedy: {
        en: "The relay's log says why. The relay keeps trying.",
        th: 'ดูสาเหตุได้ในบันทึกของรีเลย์ รีเลย์จะลองใหม่ต่อไป',
      },
    },
  );
