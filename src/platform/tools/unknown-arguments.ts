// Arguments that a tool does not have. A tool that writes refuses them, since its success would hide that a
// part of the request was not done. A tool that reads answers, and lists them as `ignored`.

import { nearestName } from '../nearest-name.ts';
import type { Path } from './lenient.ts';

export interface UnknownArgument {
  /** Of the object that holds it. */
  path: Path;
  name: string;
  /** The names that this object can have. */
  known: string[];
}

/** The key alone says who is calling, so `from` has no effect. n8n adds the others to every call. */
const ALWAYS_IGNORED = new Set(['from', 'toolCallId', 'tool', 'sessionId', 'action', 'chatInput']);

export function isAlwaysIgnored({ path, name }: UnknownArgument): boolean {
  return path.length === 0 && ALWAYS_IGNORED.has(name);
}

/** Such as `artifacts.0.url`. */
export function fullName({ path, name }: UnknownArgument): string {
  return [...path, isQuotable(name) ? name : '(not a name)'].join('.');
}

/** Names each, with the nearest known name; or, where none is near, all that are known. */
export function describeUnknown(unknown: UnknownArgument[]): string[] {
  const lists = new Set<string>();
  const sentences = unknown.map((argument) => {
    const { path, name, known } = argument;
    const nearest = isQuotable(name) ? nearestName(name, known) : undefined;
    if (nearest) return `${fullName(argument)} is not a known argument. Did you mean ${nearest}?`;
    lists.add(`${path.join('.') || 'This tool'} takes: ${known.join(', ')}.`);
    return `${fullName(argument)} is not a known argument.`;
  });
  return [...sentences, ...lists];
}

/** Any other key may be text that its sender put in the wrong place, and no answer quotes that. */
function isQuotable(name: string): boolean {
  return /^[a-z_$][a-z_.[\]-]{0,31}\d{0,3}$/i.test(name);
}
