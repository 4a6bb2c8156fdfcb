// The banner above a refused form, which says why it was refused.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner } from '../../../console/components.tsx';
import type { Context } from '../../../platform/context.ts';
import type { Refusal } from '../../../platform/errors.ts';
import { gateSettings } from '../../access/settings.ts';

/** Text to show instead of a refusal's message, which is written for a model and may name arguments that the form lacks. */
export type RefusalWording = Partial<Record<Refusal['code'], string>>;

type Labels = Record<string, string>;

interface RefusalBannerProps {
  refusal: Refusal;
  wording: RefusalWording;
  /** The form's label for each argument name. */
  labels?: Labels;
}

/** Matches an argument's name (`cc`) or item (`cc.0`) at the start of a sentence or after a colon. */
const ARGUMENT = /(?<=^|[.:] )([a-z_]+)(?:\.(\d+))?(?= )/g;

function relabelled(message: string, labels: Labels): string {
  return message.replace(ARGUMENT, (argument, name: string, index?: string) =>
    labels[name] ? `${index ? `Item ${Number(index) + 1} of ` : ''}“${labels[name]}”` : argument,
  );
}

export function RefusalBanner({ refusal, wording, labels = {} }: RefusalBannerProps): JSX.Element {
  const { code, message, details } = refusal;
  const findings = details.findings as Record<'kind' | 'field' | 'line' | 'column', string>[] | undefined;
  return (
    <Banner tone="bad">
      {wording[code] ?? relabelled(message.replace(' Correct this and call again.', ''), labels)}
      {findings && (
        <ul>
          {findings.map(({ kind, field, line, column }) => (
            <li>
              <code>{kind}</code> in the {labels[field.replace(/\..*/, '')]?.toLowerCase() ?? field}, at line{' '}
              {line}, column {column}
            </li>
          ))}
        </ul>
      )}
    </Banner>
  );
}

/** Whether the form may offer to redact what the scanner found. */
export function mayRedact({ settings }: Context, refusal: Refusal | undefined): boolean {
  return refusal?.code === 'leak_detected' && settings.get(gateSettings).on_leak !== 'refuse';
}
