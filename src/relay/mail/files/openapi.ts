// The routes that carry raw bytes, which no tool declares.

import { jsonResponse, REFUSAL_RESPONSE } from '../../../http/rest/openapi.ts';
import { toJsonSchema } from '../../../platform/tools/tool.ts';
import { uploadArguments, uploadResult } from './schemas.ts';

const BYTES = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } };

const { properties = {}, required = [] } = toJsonSchema(uploadArguments);

export const openApiPaths = {
  '/v1/files': {
    post: {
      operationId: 'upload_file',
      summary: 'Upload a file',
      description:
        "Scans a file of up to 25 MiB and keeps it for an hour. Pass `upload` in send_letter's attachments.",
      tags: ['mail'],
      parameters: Object.entries(properties).map(([name, schema]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        description: schema.description,
        schema,
      })),
      requestBody: { required: true, content: BYTES },
      responses: { 200: jsonResponse(uploadResult), default: REFUSAL_RESPONSE },
    },
  },
  '/v1/letters/{id}/attachments/{name}': {
    get: {
      operationId: 'download_file',
      summary: 'Download a file',
      description: 'The bytes of a file of a letter that you received or sent, checked against its seal.',
      tags: ['mail'],
      parameters: ['id', 'name'].map((name) => ({
        name,
        in: 'path',
        required: true,
        schema: { type: 'string' },
      })),
      responses: { 200: { description: 'Done.', content: BYTES }, default: REFUSAL_RESPONSE },
    },
  },
};
