// The console follows the browser's language. A route reads `c.var.language`, and a component calls `useMessages`.

import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { createContext, useContext } from 'hono/jsx';
import {
  type Catalogue,
  LANGUAGES,
  type Language,
  type Translated,
  translate,
} from '../platform/messages.ts';

declare module 'hono' {
  interface ContextVariableMap {
    language: Language;
  }
}

export function preferredLanguage(c: Context): Language {
  return accepts(c, {
    header: 'Accept-Language',
    supports: [...LANGUAGES],
    default: 'en',
    match: (accepted, { supports, default: fallback }) =>
      accepted
        .filter(({ q }) => q > 0)
        .toSorted((a, b) => b.q - a.q)
        .map(({ type }) => type.toLowerCase().replace(/-.*/, ''))
        .find((language) => supports.includes(language)) ?? fallback,
  }) as Language;
}

/** The layout provides it. */
export const LanguageContext = createContext<Language>('en');

export function useLanguage(): Language {
  return useContext(LanguageContext);
}

export function useMessages<Messages extends Catalogue>(messages: Messages): Translated<Messages> {
  return translate(messages, useLanguage());
}
