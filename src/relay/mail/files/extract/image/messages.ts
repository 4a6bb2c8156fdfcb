import type { Catalogue } from '../../../../../platform/messages.ts';

export const messages = {
  heic: {
    en: 'The gate cannot read HEIC images. Send a JPEG or PNG instead. On an iPhone, choose Settings > Camera > Formats > Most Compatible, or take a screenshot of the photo.',
    th: 'ด่านตรวจอ่านภาพ HEIC ไม่ได้ โปรดส่งเป็น JPEG หรือ PNG แทน หากใช้ iPhone ให้เลือก การตั้งค่า > กล้อง > รูปแบบ > เข้ากันได้มากที่สุด หรือถ่ายภาพหน้าจอของรูปนั้น',
  },
  unknownFormat: {
    en: 'The gate cannot read this kind of image. Send a PNG, JPEG, WebP, GIF, TIFF or still AVIF instead.',
    th: 'ด่านตรวจอ่านภาพชนิดนี้ไม่ได้ โปรดส่งเป็น PNG, JPEG, WebP, GIF, TIFF หรือ AVIF แบบภาพนิ่งแทน',
  },
  damaged: {
    en: 'The image is damaged or cut short. Save it again as a PNG or JPEG, and send that.',
    th: 'ภาพนี้เสียหายหรือไม่ครบถ้วน โปรดบันทึกใหม่เป็น PNG หรือ JPEG แล้วส่งอีกครั้ง',
  },
  tooManyPixels: (megapixels: number) => ({
    en: `The image has more than ${megapixels} megapixels. Send a smaller copy.`,
    th: `ภาพนี้มีขนาดเกิน ${megapixels} ล้านพิกเซล โปรดย่อภาพแล้วส่งอีกครั้ง`,
  }),
  tooManyFrames: (frames: number, megapixels: number) => ({
    en: `The image has more than ${frames} frames or pages, or more than ${megapixels} megapixels in all of them. Send only those that matter.`,
    th: `ภาพนี้มีเกิน ${frames} เฟรมหรือหน้า หรือมีขนาดรวมเกิน ${megapixels} ล้านพิกเซล โปรดส่งเฉพาะส่วนที่จำเป็น`,
  }),
  tooMuchMetadata: (mebibytes: number) => ({
    en: `The image has more than ${mebibytes} MiB of metadata. Save it without metadata, and send that.`,
    th: `ภาพนี้มีเมทาดาทาเกิน ${mebibytes} MiB โปรดบันทึกโดยไม่รวมเมทาดาทาแล้วส่งอีกครั้ง`,
  }),
} satisfies Catalogue;
