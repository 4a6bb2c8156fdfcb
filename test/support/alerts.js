/** An alert with the same words in every language, titled by its type. */
export function alertSaying(text, { type = 'example', ...others } = {}) {
  const title = type.replace('.', ' ').replace(/^./, (first) => first.toUpperCase());
  return { type, title: { en: title, th: title }, text: { en: text, th: text }, ...others };
}
