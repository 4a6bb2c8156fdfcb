// The arguments and results that concern files. Like a tools.ts, it imports no database code.

import { z } from 'zod';
import { MAX_FILES } from './limits.ts';

const count = z.int().min(0);

export const attachmentsArgument = z
  .array(
    z.object({
      name: z.string().optional(),
      text: z.string().optional(),
      base64: z.string().optional(),
      upload: z.string().optional(),
    }),
  )
  .max(MAX_FILES);

/** As ChatGPT passes a file. */
export const fileArgument = z.object({
  download_url: z.string(),
  file_id: z.string(),
  mime_type: z.string().optional(),
  file_name: z.string().optional(),
});

export const uploadArguments = z.object({
  name: z.string().describe("The file's name, such as report.pdf."),
  redact: z.boolean().optional().describe('Remove secrets from a text file instead of refusing it.'),
});

export const attachment = z.object({
  name: z.string(),
  type: z.string().describe('The media type, found from the bytes.'),
  size: count,
  sha256: z.string().describe('Of the bytes, in base64url.'),
  scanned: z
    .boolean()
    .describe('False if the gate could not read all of it, and the owner lets its type pass.'),
});

export const redactions = z.array(
  z.object({ kind: z.string(), field: z.string(), index: count.optional().describe('Of the attachment.') }),
);

export const uploadResult = z.object({
  upload: z.string().describe("Pass it in send_letter's attachments."),
  ...attachment.shape,
  redactions: redactions.optional(),
  expires_at: z.string().meta({ format: 'date-time' }),
});

export const attachmentResult = z.object({
  attachment,
  text: z.string().optional().describe('A page of what the gate read.'),
  length: count.optional().describe('Of the whole text.'),
  next_offset: count.optional(),
  download_url: z.string().describe('Gives the bytes without a key, for 15 minutes.'),
  notice: z.string(),
});

export type UploadResult = z.output<typeof uploadResult>;
export type AttachmentResult = z.output<typeof attachmentResult>;
