// What a channel shows of an alert, or of several that are merged: the owner's language and time, pasteable commands
// and a link.

import { z } from 'zod';
import { adaptCommands } from '../../platform/commands.ts';
import { consoleUrl } from '../../platform/config/console-url.ts';
import { alertLanguage } from '../../platform/config/language.ts';
import { relayTimeZone } from '../../platform/config/time-zone.ts';
import type { Context } from '../../platform/context.ts';
import { tryParseJson } from '../../platform/json.ts';
import { composeMessage, LANGUAGES, type Language, type Message } from '../../platform/messages.ts';
import { messages } from './messages.ts';
import type { StoredAlert } from './raise.ts';

export interface Push {
  title: string;
  text: string;
  link?: string;
  /** Ends the text where a service needs it shortened. */
  truncationNote: string;
}

export interface AlertWording {
  title: Message;
  text: Message;
  page: string;
}

export const ALERTS_PAGE = '/access/alerts';

/** A merged push stays within what Discord and ntfy take, so that none of its lines is cut off. */
const MAX_MERGED = { characters: 1500, bytes: 3500 };

const INSTANT_OR_COMMAND = /: waxbell .*|(\d{4}-\d\d-\d\dT[\d:.]+Z)/g;
const LOCALES: Record<Language, string> = { en: 'en-GB', th: 'th' };
const TIME_FORMAT = {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
} as const;

const message = z.record(z.enum(LANGUAGES), z.string()).optional();
const storedWording = z
  .object({
    title: message,
    text: message,
    page: z
      .string()
      .regex(/^\/(?!\/)[\w/.:?=&#%-]*$/)
      .optional(),
  })
  .catch({});

/** An alert of 0.2.0 or earlier has only its type and its English text. */
export function wordingOf({ type, text, wording }: StoredAlert): AlertWording {
  const stored = storedWording.parse(tryParseJson(wording ?? ''));
  const typeInWords = type.replace(/[._]/g, ' ').replace(/^./, (first) => first.toUpperCase());
  return {
    title: stored.title ?? composeMessage(() => typeInWords),
    text: stored.text ?? composeMessage(() => text),
    page: stored.page ?? ALERTS_PAGE,
  };
}

export function composePush(context: Context, alerts: StoredAlert[]): Push {
  const { settings, install } = context;
  const language = settings.get(alertLanguage);
  const [first] = alerts;
  const { title, text, page } =
    first && alerts.length === 1 ? wordingOf(first) : mergedWording(context, alerts);
  const origin = settings.get(consoleUrl);
  return {
    title: title[language],
    text: adaptCommands(install, withLocalTimes(text[language], language, settings.get(relayTimeZone))),
    link: origin && origin + page,
    truncationNote: adaptCommands(install, messages.cutShort[language]),
  };
}

/** An alert is stored with ISO 8601 times. One within a command, which may be pasted, is left as it is. */
export function withLocalTimes(text: string, language: Language, timeZone: string | undefined): string {
  return text.replace(INSTANT_OR_COMMAND, (match, instant?: string) => {
    if (!instant || Number.isNaN(Date.parse(instant))) return match;
    return new Date(instant).toLocaleString(LOCALES[language], { ...TIME_FORMAT, timeZone });
  });
}

/** Whether one push has room for a line about each of these alerts. */
export function fitsOnePush({ settings }: Context, alerts: StoredAlert[]): boolean {
  return fits(summarize(alerts)[settings.get(alertLanguage)]);
}

/** The whole texts if they fit, and otherwise the first line of each, which says what happened. */
function mergedWording({ install }: Context, alerts: StoredAlert[]): AlertWording {
  const text = composeMessage((language) => {
    const whole = adaptCommands(install, alerts.map((alert) => wordingOf(alert).text[language]).join('\n\n'));
    return fits(whole) ? whole : `${summarize(alerts)[language]}\n${messages.burstAdvice[language]}`;
  });
  return { title: messages.burstTitle(alerts.length), text, page: ALERTS_PAGE };
}

function summarize(alerts: StoredAlert[]): Message {
  const texts = alerts.map((alert) => wordingOf(alert).text);
  return composeMessage((language) =>
    texts.map((text) => `• ${text[language].split('\n', 1)[0]}`).join('\n'),
  );
}

function fits(text: string): boolean {
  return text.length <= MAX_MERGED.characters && Buffer.byteLength(text) <= MAX_MERGED.bytes;
}
