// The way that local apps lead with: waxbell on the app's own computer holds the sign-in, serves the tools and wakes
// the open session. It needs no bell, and its skill holds the standing instruction.

import type { AppDefinition, ConnectionTarget, Step } from './steps.ts';

/** Undefined for an app that `waxbell setup` does not know. */
export function loginSteps(
  app: AppDefinition | undefined,
  { agent, url }: ConnectionTarget,
): Record<'connect' | 'wake', Step[]> | undefined {
  if (!app?.afterSetup) return undefined;
  const login = `waxbell login ${url} --profile ${agent}`;
  const signIn: Step =
    agent === app.id
      ? {
          en: `On the computer where ${app.title} runs, with waxbell installed, run`,
          th: `บนคอมพิวเตอร์ที่ใช้ ${app.title} ซึ่งติดตั้ง waxbell แล้ว ให้รันคำสั่งนี้`,
          paste: login,
        }
      : {
          en: `In the folder of the project that ${agent} works on, with waxbell installed, run`,
          th: `ในโฟลเดอร์ของโปรเจกต์ที่ ${agent} ทำงาน บนเครื่องที่ติดตั้ง waxbell แล้ว ให้รันคำสั่งนี้`,
          paste: `${login} --here`,
        };
  return {
    connect: [
      signIn,
      { en: 'When it asks, type this pairing code', th: 'เมื่อคำสั่งถาม ให้พิมพ์รหัสจับคู่นี้', secret: 'code' },
      {
        en: 'Install the tools and the skill. It shows what it will change, and asks first',
        th: 'ติดตั้งเครื่องมือและสกิล คำสั่งจะแสดงสิ่งที่จะเปลี่ยนและถามก่อน',
        paste: `waxbell setup ${app.id}`,
      },
    ],
    wake: [app.afterSetup],
  };
}
