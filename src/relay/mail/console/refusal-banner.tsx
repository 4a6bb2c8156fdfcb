// The banner above a refused form, which says why it was refused.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, UserText } from '../../../console/components.tsx';
import { describeError } from '../../../console/errors.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import type { Context } from '../../../platform/context.ts';
import type { Refusal } from '../../../platform/errors.ts';
import type { Catalogue, Language } from '../../../platform/messages.ts';
import { gateSettings } from '../../access/settings.ts';

/** Text to show instead of a refusal's message, which is written for a model and may name arguments that the form lacks. */
export type RefusalWording = Partial<Record<Refusal['code'], string>>;

type Labels = Record<string, string>;

interface RefusalBannerProps {
  refusal: Refusal;
  wording: RefusalWording;
  /** The form's label for each argument name. */
  labels?: Labels;
  /** The names of the posted files, which a refusal refers to by index. */
  fileNames?: string[];
}

interface Finding {
  kind: string;
  field: string;
  line?: number;
  column?: number;
  /** Which file, if it is in one. */
  index?: number;
}

const messages = {
  item: (number: number, label: string) => ({
    en: `Item ${number} of ${label}`,
    th: `รายการที่ ${number} ของ ${label}`,
  }),
  inField: (label: string) => ({ en: `in the ${label},`, th: `ใน${label}` }),
  position: (line: number, column = 1) => ({
    en: `at line ${line}, column ${column}`,
    th: `บรรทัดที่ ${line} ตำแหน่งที่ ${column}`,
  }),
} satisfies Catalogue;

/** Matches an argument's name (`cc`) or item (`cc.0`) at the start of a sentence or after a colon. */
const ARGUMENT = /(?<=^|[.:] )([a-z_]+)(?:\.(\d+))?(?= )/gm;

function relabelled(message: string, labels: Labels, language: Language): string {
  return message.replace(ARGUMENT, (argument, name: string, index?: string) => {
    if (!labels[name]) return argument;
    return index ? messages.item(Number(index) + 1, `“${labels[name]}”`)[language] : `“${labels[name]}”`;
  });
}

export function RefusalBanner({
  refusal,
  wording,
  labels = {},
  fileNames = [],
}: RefusalBannerProps): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const { code, forOwner, details } = refusal;
  const findings = details.findings as Finding[] | undefined;
  const fileName = fileNames[Number(details.index ?? findings?.[0]?.index)];
  const labelOf = (field: string) => labels[field.replace(/\..*/, '')]?.toLowerCase() ?? field;
  return (
    <Banner tone="bad">
      {fileName && (
        <b>
          <UserText text={fileName} />:{' '}
        </b>
      )}
      {forOwner?.[language] ??
        wording[code] ??
        relabelled(describeError(refusal, language), labels, language)}
      {findings && (
        <ul>
          {findings.map(({ kind, field, line, column, index }) => (
            <li>
              <code>{kind}</code> {index === undefined && t.inField(labelOf(field))}{' '}
              {line && t.position(line, column)}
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
