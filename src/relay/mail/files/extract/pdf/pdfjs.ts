// Opens a PDF with PDF.js, which skips what it cannot read and only warns of it. Here those warnings are errors.

import { getResolvedPDFJS } from 'unpdf';
import type { PDFDocumentProxy, PDFPageProxy } from 'unpdf/pdfjs';
import type { Message } from '../../../../../platform/messages.ts';
import { reasons } from '../messages.ts';
import { unscannable } from '../unscannable.ts';

export type { PDFDocumentProxy as PdfDocument, PDFPageProxy as PdfPage };

const LOSSES: [warning: RegExp, reason: Message][] = [
  [/Unable to decode (?:inline )?image/, reasons.unreadablePicture],
  [/loadFont - \w+ failed|Type3 font resource/, reasons.unreadableText],
  [/ignoring (?:errors|XObject)|Invalid stream|Filter ".*" is not supported/, reasons.damaged],
];

let loss: Message | undefined;

export async function openPdf(bytes: Buffer): Promise<PDFDocumentProxy> {
  // Node 20 lacks this method, and without it PDF.js stops at the first font.
  const prototype = ArrayBuffer.prototype as {
    transferToFixedLength?(this: ArrayBuffer, length: number): ArrayBuffer;
  };
  prototype.transferToFixedLength ??= function (length) {
    return this.slice(0, length);
  };
  // What the last document left unchecked is no fault of this one.
  loss = undefined;
  console.warn = (warning) => {
    loss ??= LOSSES.find(([pattern]) => pattern.test(warning))?.[1];
  };
  const { getDocument } = await getResolvedPDFJS();
  return getDocument({
    data: new Uint8Array(bytes),
    isEvalSupported: false,
    // Glyphs then come as paths, and fonts with their Unicode maps.
    disableFontFace: true,
    fontExtraProperties: true,
    useSystemFonts: false,
  }).promise;
}

/** Throws if PDF.js has skipped something since the last call. */
export function checkNothingLost(): void {
  const reason = loss;
  loss = undefined;
  if (reason) throw unscannable(reason);
}

/** A font, a glyph's path or a picture, once it is decoded. */
export function loadObject<T>(page: PDFPageProxy, id: string): Promise<T> {
  return new Promise((resolve) => (id.startsWith('g_') ? page.commonObjs : page.objs).get(id, resolve));
}
