// The errors that stop a room's posting or reading, worded for the owner. None quotes a URL or a response.

/**
 * - `rate_limit`: wait for `waitMs`.
 * - `outage`: it may pass by itself.
 * - `setup`: the owner must fix something.
 * - `unauthorized`: the token or webhook is invalid, and Discord restricts an address that keeps trying.
 * - `content`, `username`: Discord refuses this field of one post, and would accept others.
 */
type RoomErrorKind = 'rate_limit' | 'outage' | 'setup' | 'unauthorized' | 'content' | 'username';

interface RoomErrorDetails {
  remedy?: string;
  waitMs?: number;
  /** Discord's own number for the error. */
  code?: number;
}

export class RoomError extends Error {
  readonly kind: RoomErrorKind;
  readonly remedy: string;
  readonly waitMs: number;
  readonly code?: number;

  constructor(kind: RoomErrorKind, reason: string, { remedy, waitMs = 0, code }: RoomErrorDetails = {}) {
    super(reason);
    this.kind = kind;
    this.remedy = remedy ?? 'Check that this server can reach Discord. The relay keeps trying.';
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
  new RoomError('rate_limit', 'a rate limit has been reached', {
    remedy: 'Wait: the relay goes on when it ends.',
    waitMs,
  });

export const deadWebhook = (status: number) =>
  new RoomError('unauthorized', `HTTP ${status}, the webhook has been deleted or its URL is wrong`, {
    remedy:
      "Make a new webhook under the channel's Integrations, and set it as the room's url.",
  });

export const wrongToken = () =>
  new RoomError('unauthorized', "HTTP 401, Discord does not accept the bot's token", {
    remedy: "Reset it in Discord's Developer Portal, and set it as the room's bot_token.",
  });

export const unknownChannel = (code?: number) =>
  new RoomError('setup', 'HTTP 404, Discord knows no such channel or thread', {
    remedy: "Check the room's channel_id and api_url, and any thread_id in its url.",
    code,
  });

export const missingPermission = (permission: 'View Channel' | 'Read Message History') =>
  new RoomError('setup', `the bot lacks the permission ${permission}`, {
    remedy: 'Add the bot to the server, and allow it View Channel and Read Message History in the channel.',
  });

export const missingIntent = () =>
  new RoomError('setup', 'the bot lacks the Message Content intent, so messages reach it empty', {
    remedy: "Turn on Message Content Intent on the Bot page of Discord's Developer Portal.",
  });

export const channelMismatch = () =>
  new RoomError('setup', 'its webhook posts in another channel than the one that its bot reads', {
    remedy: "Set channel_id to the id of the webhook's channel.",
  });

export const needsThread = () =>
  new RoomError('setup', 'the channel is a forum, which takes posts only in a thread', {
    remedy: "Add ?thread_id= and the id of one of its posts to the room's url.",
  });

export const unexpectedResponse = (reason: string, code?: number) =>
  new RoomError('setup', reason, {
    remedy: "Check the room's settings, and the channel's in Discord.",
    code,
  });

export const internalFailure = () =>
  new RoomError('outage', 'the relay itself keeps failing at it', {
    remedy: "The relay's log says why. The relay keeps trying.",
  });
