// A copy of an image that model apps accept in an MCP image block, and that browsers show.

import { formatOf, openImage, refuseAsDamaged } from './decode.ts';

export interface ImagePreview {
  type: 'image/png' | 'image/jpeg';
  data: Buffer;
}

/** Models shrink a larger image themselves. */
const MAX_SIDE = 1568;
/** In base64 this stays well under the 1 MB that some apps allow a tool's result. */
const MAX_BYTES = 500_000;

/** The first frame, upright and without metadata. PNG keeps small text sharp, so it is used where it fits. */
export async function previewImage(bytes: Uint8Array): Promise<ImagePreview> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = await formatOf(file);
  const fitted = (side: number) =>
    openImage(file).resize(side, side, { fit: 'inside', withoutEnlargement: true });
  if (format !== 'jpeg') {
    const data = await fitted(MAX_SIDE).png().toBuffer().catch(refuseAsDamaged);
    if (data.length <= MAX_BYTES) return { type: 'image/png', data };
  }
  for (let side = MAX_SIDE; ; side = Math.round(side * 0.7)) {
    const data = await fitted(side).flatten({ background: 'white' }).jpeg().toBuffer().catch(refuseAsDamaged);
    if (data.length <= MAX_BYTES) return { type: 'image/jpeg', data };
  }
}
