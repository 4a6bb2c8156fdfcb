// A letter's files: their list on its card, and the routes that give their bytes and previews.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { SearchQuery } from '../../../platform/search/query.ts';
import type { Attachment } from '../../../seal/format.ts';
import { OPERATOR } from '../../access/names.ts';
import { downloadAttachment } from '../files/read/download.ts';
import { withAttachment } from '../files/read/open.ts';
import { findLetter } from '../inbox/read.ts';
import { Highlighted } from './excerpts.tsx';
import { messages } from './file-messages.ts';
import { letterPath } from './paths.ts';

/** The gate makes a preview of each such image that it could read. */
const HAS_PREVIEW = /^image\/(a?png|jpeg|gif|webp|avif|tiff)$/;

interface FileListProps {
  letterId: string;
  files: Attachment[];
  query?: SearchQuery;
}

/** browser/files.ts checks each file, and puts its verdict in place of the button. */
export function FileList({ letterId, files, query }: FileListProps): JSX.Element {
  const t = useMessages(messages);
  return (
    <ul class="files" aria-label={t.files}>
      {files.map(({ name, type, size, scanned }, position) => {
        const path = `${letterPath(letterId)}/files/${position}`;
        return (
          <li>
            {scanned && HAS_PREVIEW.test(type) && (
              <img src={`${path}/preview`} alt={t.previewOf(name)} loading="lazy" />
            )}
            <p>
              <a href={path} data-sealed="file" download>
                <Highlighted text={name} query={query} />
              </a>
              <span class="faint" title={type}>
                {formatSize(size)}
              </span>
              {!scanned && <Badge tone="warn">{t.notScanned}</Badge>}
              <output data-keep>
                <button type="button">{t.check}</button>
              </output>
            </p>
          </li>
        );
      })}
    </ul>
  );
}

function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** Mounted under a letter's path. Neither route marks the letter fetched. */
export function fileRoutes(relay: Relay): Hono {
  async function find({ id = '', position }: Record<string, string>) {
    const letter = await findLetter(relay, OPERATOR, id);
    return { letter, name: letter.content?.attachments?.[Number(position)]?.name ?? '' };
  }
  return new Hono()
    .get('/:position', async (c) => {
      const { letter, name } = await find(c.req.param());
      const response = await downloadAttachment(relay, OPERATOR, letter, name);
      // Whatever the file is, neither the browser nor the console's own middleware may take it for a page.
      response.headers.set('content-type', 'application/octet-stream');
      return c.newResponse(response.body, response);
    })
    .get('/:position/preview', async (c) => {
      const { letter, name } = await find(c.req.param());
      const preview = await withAttachment(relay, letter, name, ({ file }) => file.preview());
      if (!preview) throw new Refusal('not_found', messages.noPreview);
      return c.body(new Uint8Array(preview.bytes), 200, { 'content-type': preview.type });
    });
}
