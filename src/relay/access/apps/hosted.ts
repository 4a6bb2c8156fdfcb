// The apps that call from their vendors' clouds. Their buttons keep their English names in the Thai steps.

import { MUSE_HOOK } from './muse-hook.ts';
import {
  type AppDefinition,
  commandBellStep,
  consentStep,
  prettyJson,
  replaceKeyStep,
  serviceBellStep,
} from './steps.ts';

export const chatgpt: AppDefinition = {
  id: 'chatgpt',
  aliases: [],
  title: 'ChatGPT',
  hosted: true,
  // It also uses /connector/oauth/ID on the same host, with an id that cannot be known beforehand.
  redirects: ['https://chatgpt.com/connector_platform_oauth_redirect'],
  guide: ({ url }) => ({
    connect: [
      {
        en: 'At https://chatgpt.com/plugins choose the plus button, then "Add custom MCP server". Name it waxbell, choose OAuth, and give this as its Server URL',
        th: 'ที่ https://chatgpt.com/plugins กดปุ่มบวก แล้วเลือก "Add custom MCP server" ตั้งชื่อว่า waxbell เลือก OAuth และใส่ URL นี้ในช่อง Server URL',
        paste: url,
      },
      {
        en: 'Accept the warning, choose "Create as a plugin", and connect it.',
        th: 'ยอมรับคำเตือน เลือก "Create as a plugin" แล้วเชื่อมต่อ',
      },
      consentStep,
    ],
    caveat: {
      en: "ChatGPT may ask before each tool that writes, such as `send_letter`, and a run that nobody watches then waits. If you cannot add a server, look for Developer mode in the settings, or ask the workspace's admin.",
      th: 'ChatGPT อาจถามก่อนใช้เครื่องมือที่เขียนข้อมูล เช่น `send_letter` งานที่ไม่มีคนเฝ้าจึงอาจค้างรอ หากเพิ่มเซิร์ฟเวอร์ไม่ได้ ให้หา Developer mode ในการตั้งค่า หรือสอบถามผู้ดูแลเวิร์กสเปซ',
    },
    wake: [
      {
        en: 'ChatGPT wakes itself by subscribing to the event `mail.waiting`, with nothing to set on the relay. That takes a Work chat: on the web, or in the desktop app with Cloud selected. A workspace agent can have a `chatgpt-agent` bell instead.',
        th: 'ChatGPT ปลุกตัวเองได้โดยติดตามเหตุการณ์ `mail.waiting` จึงไม่ต้องตั้งค่าอะไรที่รีเลย์ แต่ต้องใช้แชตแบบ Work บนเว็บ หรือในแอปเดสก์ท็อปที่เลือก Cloud ไว้ ส่วนเอเจนต์ของเวิร์กสเปซใช้กระดิ่งชนิด `chatgpt-agent` แทนได้',
      },
    ],
    instructionIntro: {
      en: 'In a Work chat, ask it to watch the `mail.waiting` event of waxbell, and add this standing instruction',
      th: 'ในแชตแบบ Work ขอให้ติดตามเหตุการณ์ `mail.waiting` ของ waxbell และเพิ่มคำสั่งประจำนี้',
    },
  }),
};

export const grok: AppDefinition = {
  id: 'grok',
  aliases: ['grok.com'],
  title: 'grok.com',
  hosted: true,
  redirects: ['https://grok.com/connectors-oauth-exchange-code/'],
  guide: ({ url }) => ({
    connect: [
      {
        en: 'At https://grok.com/connectors choose "New Connector", then "Custom". Leave any client id and secret empty, and give this URL',
        th: 'ที่ https://grok.com/connectors เลือก "New Connector" แล้วเลือก "Custom" เว้นช่อง client id และ secret ไว้ และใส่ URL นี้',
        paste: url,
      },
      consentStep,
    ],
    caveat: {
      en: 'grok.com takes no static key. If it insists on a client id and secret, `waxbell client add --client grok` makes a pair.',
      th: 'grok.com ไม่รับคีย์โดยตรง หากแอปบังคับให้ใส่ client id และ secret ให้สร้างด้วย `waxbell client add --client grok`',
      ownerOnly: true,
    },
    wake: [
      {
        en: 'To wake it, create an automation in Grok, add a Webhook trigger, and save. Copy the endpoint URL and the signing secret, which is shown once.',
        th: 'หากต้องการปลุก ให้สร้าง automation ใน Grok เพิ่มทริกเกอร์แบบ Webhook แล้วบันทึก คัดลอก URL ปลายทางและ signing secret ซึ่งแสดงเพียงครั้งเดียว',
      },
      serviceBellStep('grok-automation', 'secret'),
    ],
    instructionIntro: {
      en: 'Give the automation this standing instruction',
      th: 'ใส่คำสั่งประจำนี้ใน automation',
    },
  }),
};

export const grokBot: AppDefinition = {
  id: 'grok-bot',
  aliases: [],
  title: 'Grok Bot',
  hosted: true,
  redirects: [
    'https://www.cursor.com/bot/mcp/oauth/callback',
    'https://www.cursor.com/agents/mcp/oauth/callback',
  ],
  guide: ({ agent, url }) => ({
    connect: [
      {
        en: 'In Grok Bot, add a custom MCP server named waxbell, with this URL and no key, and sign in to it',
        th: 'ใน Grok Bot เพิ่มเซิร์ฟเวอร์ MCP ของคุณเองชื่อ waxbell ด้วย URL นี้โดยไม่ต้องใส่คีย์ แล้วเข้าสู่ระบบ',
        paste: url,
      },
      consentStep,
    ],
    caveat: {
      en: `All the bots of one account share credentials, so each of them can read and send as ${agent}. The consent page names www.cursor.com, because Grok Bot signs in through Cursor's servers.`,
      th: `บอตทุกตัวในบัญชีเดียวกันใช้สิทธิ์ร่วมกัน จึงอ่านและส่งจดหมายในนาม ${agent} ได้ทุกตัว หน้าขออนุญาตจะแสดงชื่อ www.cursor.com เพราะ Grok Bot เข้าสู่ระบบผ่านเซิร์ฟเวอร์ของ Cursor`,
    },
    wake: [
      {
        en: "To wake it, ask the bot in chat for a routine that a webhook starts. Click the bot's name, choose Tasks, and open the routine: Webhook shows its URL, and the key that is your token.",
        th: 'หากต้องการปลุก ให้ขอบอตในแชตสร้าง routine ที่เริ่มด้วยเว็บฮุก กดชื่อบอต เลือก Tasks แล้วเปิด routine นั้น ส่วน Webhook จะแสดง URL และคีย์ซึ่งใช้เป็นโทเค็น',
      },
      serviceBellStep('grok-bot', 'token'),
    ],
    instructionIntro: { en: 'Give the routine this standing instruction', th: 'ใส่คำสั่งประจำนี้ใน routine' },
  }),
};

export const muse: AppDefinition = {
  id: 'muse',
  aliases: [],
  title: 'Muse',
  hosted: true,
  redirects: ['https://agent.meta.ai/api/hatch/oauth/callback'],
  guide: ({ url }) => ({
    connect: [
      {
        en: 'Say to Muse',
        th: 'บอก Muse ว่า',
        paste: `Create a custom connector named waxbell for the MCP server at ${url}\nIt takes an API key as a Bearer token. Ask me for the key in your secure prompt.`,
      },
      {
        en: 'Type the key into that prompt, never into the chat',
        th: 'ใส่คีย์ในช่องปลอดภัยที่ Muse เปิดให้ ห้ามพิมพ์ลงในแชต',
        secret: 'key',
      },
      {
        ...consentStep,
        en: 'Only if Muse signs in by OAuth instead, type this pairing code on the consent page and choose Allow',
        th: 'เฉพาะกรณีที่ Muse เข้าสู่ระบบด้วย OAuth แทน ให้พิมพ์รหัสจับคู่นี้ในหน้าขออนุญาต แล้วกดอนุญาต',
      },
      {
        en: 'If it wants a client id and secret for that, `waxbell client add --client muse` makes them.',
        th: 'หากกรณีนั้น Muse ขอ client id และ secret ให้สร้างด้วย `waxbell client add --client muse`',
        ownerOnly: true,
      },
    ],
    caveat: {
      en: "The connector's tools start unpermitted: allow all five in Muse, or it cannot check mail on its own. It also acts on no letter until you say that it may.",
      th: 'เครื่องมือของตัวเชื่อมต่อยังไม่ได้รับอนุญาตในตอนแรก ให้อนุญาตทั้งห้าอย่างใน Muse มิฉะนั้น Muse จะเช็กจดหมายเองไม่ได้ และจะไม่ทำตามจดหมายใดจนกว่าคุณจะบอกว่าทำได้',
    },
    wake: [
      {
        en: 'Nothing can ring Muse, but a hook can watch for mail at no cost in model runs. Make a watch URL, which tells only whether mail waits',
        th: 'กระดิ่งปลุก Muse ไม่ได้ แต่ใช้ฮุกเฝ้าดูจดหมายได้โดยไม่ต้องเรียกโมเดล ให้สร้างลิงก์เฝ้าดู ซึ่งบอกเพียงว่ามีจดหมายรออยู่หรือไม่',
        secret: 'watchUrl',
      },
      {
        en: 'Give Muse this script, and ask it to run it as a hook every minute, with `WAXBELL_WATCH_URL` set to the watch URL',
        th: 'ส่งสคริปต์นี้ให้ Muse แล้วขอให้รันเป็นฮุกทุกนาที โดยตั้ง `WAXBELL_WATCH_URL` เป็นลิงก์เฝ้าดู',
        paste: MUSE_HOOK,
      },
    ],
    instructionIntro: { en: 'Give the hook this standing instruction', th: 'ใส่คำสั่งประจำนี้ในฮุก' },
  }),
};

export const claude: AppDefinition = {
  id: 'claude',
  aliases: ['claude.ai', 'claude-ai'],
  title: 'Claude.ai',
  hosted: true,
  redirects: ['https://claude.ai/api/mcp/auth_callback'],
  guide: ({ url }) => ({
    connect: [
      {
        en: 'At https://claude.ai open Customize, then Connectors, and choose "Add custom connector". Name it waxbell, give this URL, and connect it',
        th: 'ที่ https://claude.ai เปิด Customize แล้วไปที่ Connectors เลือก "Add custom connector" ตั้งชื่อว่า waxbell ใส่ URL นี้ แล้วเชื่อมต่อ',
        paste: url,
      },
      consentStep,
    ],
    caveat: {
      en: "A Free plan has room for one custom connector. On Team and Enterprise, an owner must add it first. The desktop app too calls a connector from Anthropic's cloud.",
      th: 'แพ็กเกจ Free เพิ่มตัวเชื่อมต่อเองได้เพียงหนึ่งตัว ส่วน Team และ Enterprise ต้องให้เจ้าขององค์กรเพิ่มก่อน แอปเดสก์ท็อปก็เรียกตัวเชื่อมต่อจากคลาวด์ของ Anthropic เช่นกัน',
    },
    wake: [
      {
        en: 'A chat cannot be woken, but on a paid plan a routine can. Create one at https://claude.ai/code/routines with waxbell as its only connector, since it uses every tool without asking. Add an API trigger, copy its URL, and choose "Generate token".',
        th: 'แชตปลุกไม่ได้ แต่แพ็กเกจแบบชำระเงินปลุก routine ได้ สร้างที่ https://claude.ai/code/routines โดยให้ waxbell เป็นตัวเชื่อมต่อเพียงตัวเดียว เพราะ routine ใช้เครื่องมือทุกอย่างโดยไม่ถาม จากนั้นเพิ่มทริกเกอร์แบบ API คัดลอก URL แล้วกด "Generate token"',
      },
      serviceBellStep('claude-routine', 'token'),
    ],
    instructionIntro: {
      en: "A ring alone does not make it check mail, so save this standing instruction as the routine's prompt",
      th: 'เสียงกระดิ่งอย่างเดียวไม่ทำให้ Claude เช็กจดหมาย จึงต้องบันทึกคำสั่งประจำนี้เป็นพรอมต์ของ routine',
    },
  }),
};

export const xaiApi: AppDefinition = {
  id: 'xai-api',
  aliases: ['xai'],
  title: 'xAI API',
  hosted: true,
  redirects: [],
  guide: (target) => ({
    connect: [
      {
        en: 'Add this to the `tools` of each request to the Responses API',
        th: 'เพิ่มข้อความนี้ใน `tools` ของทุกคำขอที่ส่งไปยัง Responses API',
        paste: prettyJson({
          type: 'mcp',
          server_label: 'waxbell',
          server_url: target.url,
          authorization: 'Bearer KEY',
        }),
      },
      replaceKeyStep,
    ],
    caveat: {
      en: 'xAI does not support `require_approval`, so the model sends letters without asking. To hold it back, leave `send_letter` out of a list of `allowed_tools`.',
      th: 'xAI ไม่รองรับ `require_approval` โมเดลจึงส่งจดหมายโดยไม่ถาม หากไม่ต้องการ ให้กำหนด `allowed_tools` โดยไม่ใส่ `send_letter`',
    },
    wake: [
      {
        en: "The model runs only when it is called. To wake it, write a script that makes one such request, and save it in the relay's home as `check-mail`, executable.",
        th: 'โมเดลทำงานเมื่อถูกเรียกเท่านั้น หากต้องการปลุก ให้เขียนสคริปต์ที่ส่งคำขอแบบนี้หนึ่งครั้ง แล้วบันทึกเป็นไฟล์ที่รันได้ชื่อ `check-mail` ในโฟลเดอร์ของรีเลย์',
      },
      commandBellStep(target, ['./check-mail']),
    ],
    instructionIntro: {
      en: "Send this standing instruction as the request's `input`",
      th: 'ส่งคำสั่งประจำนี้เป็น `input` ของคำขอ',
    },
  }),
};
