// Writes values as YAML text. Any text but a plain word is quoted, so that it cannot become structure.

export type YamlValue = string | string[] | YamlMapping | YamlMapping[];
export type YamlMapping = { [key: string]: YamlValue };

export function isMapping(value: YamlValue): value is YamlMapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether it is written on lines of its own: a mapping with fields, or a list of mappings. */
export function isBlock(value: YamlValue): value is YamlMapping | YamlMapping[] {
  return Array.isArray(value) ? value.some(isMapping) : isMapping(value) && Object.keys(value).length > 0;
}

export function block(value: YamlMapping | YamlMapping[], indent: string, unit: string): string[] {
  if (Array.isArray(value)) return value.map((item) => `${indent}- ${inline(item)}`);
  return Object.entries(value).flatMap(([key, inner]) =>
    isBlock(inner)
      ? [`${indent}${inline(key)}:`, ...block(inner, indent + unit, unit)]
      : [indent + inlineFields({ [key]: inner })],
  );
}

export function inline(value: YamlValue): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isMapping(value)) return `{${inlineFields(value)}}`;
  return /^(?!null$)\w[\w.-]*$/i.test(value) ? value : JSON.stringify(value);
}

export function inlineFields(fields: YamlMapping): string {
  return Object.entries(fields)
    .map(([key, value]) => `${inline(key)}: ${inline(value)}`)
    .join(', ');
}
