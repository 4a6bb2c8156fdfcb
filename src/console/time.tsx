// Formats times and durations for the owner's time zone and language.

import { type Child, createContext, useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../platform/clock.ts';
import type { Language, Message } from '../platform/messages.ts';
import { messages } from './messages.ts';

/** Thai dates have the Buddhist year. */
const LOCALES: Record<Language, string> = { en: 'en-GB', th: 'th-TH' };

export class TimeZone {
  readonly name: string;
  readonly language: Language;
  readonly timeFormat: Intl.DateTimeFormat;
  readonly dateFormat: Intl.DateTimeFormat;
  readonly dateTimeFormat: Intl.DateTimeFormat;
  readonly fullFormat: Intl.DateTimeFormat;

  /** Throws if there is no zone of that name. */
  constructor(timeZone: string | undefined, language: Language) {
    this.language = language;
    const format = (options: Intl.DateTimeFormatOptions) =>
      new Intl.DateTimeFormat(LOCALES[language], { timeZone, ...options });
    this.timeFormat = format({ timeStyle: 'short' });
    this.dateFormat = format({ dateStyle: 'medium' });
    this.dateTimeFormat = format({ dateStyle: 'medium', timeStyle: 'short' });
    this.fullFormat = format({ dateStyle: 'full', timeStyle: 'long' });
    this.name = timeZone ?? this.timeFormat.resolvedOptions().timeZone;
  }

  /** The last second of a date in this time zone, in ISO 8601. Text that is not a date is returned unchanged. */
  endOfDay(date: string): string {
    const noon = Date.parse(`${date}T12:00Z`);
    if (Number.isNaN(noon)) return date;
    const offsetFormat = new Intl.DateTimeFormat('en', { timeZone: this.name, timeZoneName: 'longOffset' });
    return `${date}T23:59:59${offsetFormat.format(noon).split('GMT')[1]}`;
  }
}

declare module 'hono' {
  interface ContextVariableMap {
    zone: TimeZone;
  }
}

export interface RenderTime {
  now: number;
  zone: TimeZone;
}

/** The time and time zone of the page being rendered. The layout provides it. */
export const RenderTimeContext = createContext<RenderTime>({ now: 0, zone: new TimeZone('UTC', 'en') });

interface TimeProps {
  at: number | string | null | undefined;
  exact?: boolean;
  children?: Child;
}

/** Shows "5 min ago", "in 2 h", or a date if over a week away. `exact` shows the time of day. Children replace the text. */
export function Time({ at, exact, children }: TimeProps): JSX.Element {
  const renderTime = useContext(RenderTimeContext);
  const instant = new Date(at ?? Number.NaN).getTime();
  if (Number.isNaN(instant)) return <span class="faint">–</span>;
  return (
    <time datetime={iso(instant)} title={renderTime.zone.fullFormat.format(instant)}>
      {children ?? (exact ? formatExact : formatRelative)(instant, renderTime)}
    </time>
  );
}

function formatExact(instant: number, { now, zone }: RenderTime): string {
  return (
    zone.dateFormat.format(instant) === zone.dateFormat.format(now) ? zone.timeFormat : zone.dateTimeFormat
  ).format(instant);
}

function formatRelative(instant: number, { now, zone }: RenderTime): string {
  const gap = Math.abs(now - instant);
  if (gap > 7 * DAY) return zone.dateFormat.format(instant);
  const { language } = zone;
  if (gap < MINUTE) return (instant > now ? messages.withinMinute : messages.justNow)[language];
  return (instant > now ? messages.ahead : messages.ago)(formatDuration(gap, language))[language];
}

export function formatDuration(ms: number, language: Language): string {
  return toDuration(ms)[language];
}

function toDuration(ms: number): Message {
  if (ms < SECOND) return messages.milliseconds(Math.max(0, Math.round(ms)));
  if (ms < 10 * SECOND) return messages.seconds(Number((ms / SECOND).toFixed(1)));
  if (ms < MINUTE) return messages.seconds(Math.floor(ms / SECOND));
  if (ms < HOUR) return messages.minutes(Math.floor(ms / MINUTE));
  return ms < 2 * DAY ? messages.hours(Math.floor(ms / HOUR)) : messages.days(Math.round(ms / DAY));
}
