// What the owner reads is written in every language, in a `messages.ts` beside the code that shows it. The type checker
// refuses a message that lacks one. Agents, the command line and the log get the English.

export const LANGUAGES = ['en', 'th'] as const;

export type Language = (typeof LANGUAGES)[number];

export type Message = Record<Language, string>;

/** Declare one with `satisfies Catalogue`. A message with values in it is a function. */
export type Catalogue = Record<string, Message | ((...values: never[]) => Message)>;

export type Translated<Messages extends Catalogue> = {
  [Key in keyof Messages]: Messages[Key] extends (...values: infer Values) => Message
    ? (...values: Values) => string
    : string;
};

export function translate<Messages extends Catalogue>(
  messages: Messages,
  language: Language,
): Translated<Messages> {
  const entries = Object.entries(messages).map(([key, message]) => [
    key,
    typeof message === 'function' ? (...values: never[]) => message(...values)[language] : message[language],
  ]);
  return Object.fromEntries(entries);
}

/** Builds a message from others. */
export function composeMessage(compose: (language: Language) => string): Message {
  return { en: compose('en'), th: compose('th') };
}

/** For English: "1 letter", "1,200 letters". */
export function formatCount(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}
