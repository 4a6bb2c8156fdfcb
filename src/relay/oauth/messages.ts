// What the owner reads on the consent page and its error pages.

import type { Catalogue, Message } from '../../platform/messages.ts';
import type { CredentialDenial } from '../access/credentials/authenticate.ts';
import type { OAuthError, OAuthErrorCode } from './errors.ts';

export const messages = {
  title: { en: 'Sign in to waxbell', th: 'เข้าสู่ระบบ waxbell' },
  question: (host: string) => ({
    en: `Let the app at ${host} send and read letters?`,
    th: `อนุญาตให้แอปที่ ${host} ส่งและอ่านจดหมายหรือไม่`,
  }),
  isLocal: { en: 'That is a program on this computer.', th: 'แอปนี้เป็นโปรแกรมในคอมพิวเตอร์เครื่องนี้' },
  callsItself: { en: 'It calls itself', th: 'แอปนี้เรียกตัวเองว่า' },
  anyName: { en: '. Any app can choose any name.', th: ' แต่แอปใดก็ตั้งชื่ออะไรก็ได้' },
  pairingCode: { en: 'Pairing code', th: 'รหัสจับคู่' },
  allow: { en: 'Allow', th: 'อนุญาต' },
  deny: { en: 'Deny', th: 'ปฏิเสธ' },
  whereFrom: {
    en: 'The code comes from “Connect an assistant” in your console, or from waxbell agent connect. It decides which agent the app becomes. Go on only if you have just asked this app to connect.',
    th: 'รหัสนี้ได้จากหน้า “เชื่อมต่อผู้ช่วย” ในคอนโซล หรือจากคำสั่ง waxbell agent connect และเป็นตัวกำหนดว่าแอปจะเป็นผู้ช่วยตัวใด ทำต่อเฉพาะเมื่อคุณเพิ่งสั่งให้แอปนี้เชื่อมต่อเท่านั้น',
  },
  signedIn: (host: string) => ({ en: `The app at ${host} is signed in`, th: `แอปที่ ${host} เข้าสู่ระบบแล้ว` }),
  canClose: { en: 'You can close this page.', th: 'คุณปิดหน้านี้ได้เลย' },
  cannotSignIn: { en: 'The app cannot sign in', th: 'แอปเข้าสู่ระบบไม่ได้' },
  notSignedIn: { en: 'The app is not signed in', th: 'แอปยังไม่ได้เข้าสู่ระบบ' },
  returnTo: (host: string) => ({ en: `Return to the app at ${host}`, th: `กลับไปยังแอปที่ ${host}` }),
  notApproved: {
    en: 'This relay has not approved that app. Go there only if you know it.',
    th: 'รีเลย์นี้ยังไม่ได้อนุมัติแอปนั้น โปรดไปต่อเฉพาะเมื่อคุณรู้จักแอปนี้',
  },
  denied: { en: 'The owner said no.', th: 'คุณปฏิเสธคำขอแล้ว' },
  throttled: (en: string) => ({ en, th: 'มีการลองหลายครั้งเกินไป โปรดรอหนึ่งนาทีแล้วลองอีกครั้ง' }),
  clientAddedTitle: { en: 'An OAuth client was added', th: 'เพิ่มไคลเอนต์ OAuth แล้ว' },
  clientAdded: (id: string) => ({
    en: `There is a new preset OAuth client, ${id}. It has no access until it is given a pairing code.\nIf this was not you, run: waxbell client remove ${id}`,
    th: `มีไคลเอนต์ OAuth ที่ตั้งค่าไว้ล่วงหน้าเพิ่มมาคือ ${id} ซึ่งยังเข้าถึงอะไรไม่ได้จนกว่าจะได้รับรหัสจับคู่\nหากคุณไม่ได้ทำรายการนี้ ให้รันคำสั่ง: waxbell client remove ${id}`,
  }),
} satisfies Catalogue;

const THAI_DENIALS: Record<CredentialDenial['reason'], string> = {
  unknown: 'รหัสจับคู่ไม่ถูกต้อง โปรดตรวจดูอีกครั้ง หรือสร้างรหัสใหม่',
  mismatched: 'รหัสจับคู่นี้สร้างไว้สำหรับแอปอื่น โปรดสร้างรหัสใหม่สำหรับแอปนี้',
  spent: 'รหัสจับคู่นี้ถูกใช้ไปแล้ว หรือถูกกรอกผิดหลายครั้งเกินไป โปรดสร้างรหัสใหม่',
  expired: 'รหัสจับคู่หรือคีย์ของรหัสนี้หมดอายุแล้ว โปรดสร้างรหัสใหม่',
  revoked: 'รหัสจับคู่หรือคีย์ของรหัสนี้ถูกเพิกถอนแล้ว โปรดสร้างรหัสใหม่',
  altered: 'รหัสจับคู่นี้ไม่มีคีย์รองรับแล้ว โปรดสร้างรหัสใหม่',
  disabled: 'ผู้ช่วยนี้ถูกปิดใช้งานอยู่ โปรดเปิดใช้งานแล้วสร้างรหัสใหม่',
};

export function describeDenial({ reason, denied }: CredentialDenial): Message {
  return { en: `The ${denied}. Check it, or make a new one.`, th: THAI_DENIALS[reason] };
}

const THAI_ERRORS: Partial<Record<OAuthErrorCode, string>> = {
  invalid_client: 'รีเลย์ไม่รู้จักแอปนี้ โปรดลบรีเลย์ออกจากแอปแล้วเพิ่มใหม่',
  invalid_target: 'แอปใช้ที่อยู่ที่ไม่ตรงกับรีเลย์นี้ โปรดตรวจที่อยู่ในแอปและค่า public_url',
};

/** The Thai ends with the protocol's own words, which are what the app's maker would ask for. */
export function describeOAuthError({ code, message }: OAuthError): Message {
  if (code === 'access_denied') return messages.denied;
  return { en: message, th: `${THAI_ERRORS[code] ?? 'แอปส่งคำขอมาไม่ถูกต้อง'} (${message})` };
}
