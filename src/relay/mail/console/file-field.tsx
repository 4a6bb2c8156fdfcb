// The field for attaching files to a letter, and reading the form that has it.

import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { UserText } from '../../../console/components.tsx';
import { Field, type FormFields, MAX_FORM_BYTES, toFormFields } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { readBody } from '../../../http/request.ts';
import { Refusal } from '../../../platform/errors.ts';
import { MAX_FILE_BYTES, MAX_FILES, MIB } from '../files/limits.ts';
import { messages as gateMessages } from '../files/messages.ts';
import type { NewFile } from '../files/send/admit.ts';
import { messages } from './file-messages.ts';

/**
 * `unsent` names the files of a letter that was not sent. A page cannot fill a file field, so it is then required: the
 * letter must not go without them unnoticed.
 */
export function FileField({ unsent }: { unsent: string[] }): JSX.Element {
  const t = useMessages(messages);
  const limits = t.limits(MAX_FILES, MAX_FILE_BYTES / MIB);
  return (
    <Field id="files" label={t.files}>
      {unsent.length > 0 && (
        <p class="notice warn">
          {t.chooseAgain} <UserText text={unsent.join(', ')} />
        </p>
      )}
      <input
        id="files"
        name="files"
        type="file"
        multiple
        required={unsent.length > 0}
        data-max-files={MAX_FILES}
        data-max-bytes={MAX_FILE_BYTES}
        data-limits={limits}
      />
      <small>{limits}</small>
    </Field>
  );
}

export async function readFormWithFiles(c: Context): Promise<{ fields: FormFields; files: NewFile[] }> {
  const body = await readBody(c.req.raw, MAX_FILE_BYTES + MAX_FORM_BYTES, {
    tooLarge: gateMessages.tooLarge,
  });
  const headers = { 'content-type': c.req.header('content-type') ?? '' };
  const form = await new Response(body, { headers }).formData().catch(() => {
    throw new Refusal('invalid_argument', messages.unreadableForm);
  });

  const texts: [string, string][] = [];
  const files: NewFile[] = [];
  for (const [name, value] of form) {
    if (typeof value === 'string') texts.push([name, value]);
    // A field in which nothing was chosen is posted as a file without a name.
    else if (value.name) files.push({ name: value.name, bytes: new Uint8Array(await value.arrayBuffer()) });
  }
  // Scanning a long document can take longer than a connection may be idle. The scan has its own limit.
  if (files.length > 0) (c.env as HttpBindings).incoming.socket.setTimeout(0);
  return { fields: toFormFields(texts), files };
}
