// The apps that run on the owner's own machine, and so can reach a relay on loopback. They lead with the steps in
// login.ts. These are for connecting them directly.

import type { Message } from '../../../platform/messages.ts';
import {
  type AppDefinition,
  type ConnectionTarget,
  commandBellStep,
  consentStep,
  prettyJson,
  replaceKeyStep,
  type Step,
  serviceBellStep,
} from './steps.ts';

/** Includes a warning, because untrusted letters here reach a program on the owner's machine. */
function wakeByCommandSteps(target: ConnectionTarget, precaution: Message, command: string[]): Step[] {
  return [
    {
      en: `On the relay's machine, a bell can start it. That needs bubblewrap, which hides the relay's keys and settings from it. A letter could still ask for your other files. ${precaution.en}`,
      th: `หากแอปอยู่บนเครื่องเดียวกับรีเลย์ กระดิ่งสั่งให้แอปเริ่มทำงานได้ โดยต้องมี bubblewrap เพื่อซ่อนคีย์และการตั้งค่าของรีเลย์ แต่จดหมายยังอาจขอไฟล์อื่นของคุณได้ ${precaution.th}`,
    },
    commandBellStep(target, command),
  ];
}

const HEARS_AFTER_EACH_TURN: Message = {
  en: 'Restart it. It hears of mail at the end of each turn, and not while it is idle.',
  th: 'เริ่มแอปใหม่ แอปจะรู้ว่ามีจดหมายเมื่อจบแต่ละรอบ แต่จะไม่รู้ขณะที่ว่างอยู่',
};

function addInstructionTo(file: string): Message {
  return { en: `Add this standing instruction to \`${file}\``, th: `เพิ่มคำสั่งประจำนี้ใน \`${file}\`` };
}

export const claudeCode: AppDefinition = {
  id: 'claude-code',
  aliases: [],
  title: 'Claude Code',
  hosted: false,
  redirects: ['http://localhost/callback'],
  afterSetup: {
    en: 'Start a new session. A letter now wakes it while it is open.',
    th: 'เริ่มเซสชันใหม่ จากนี้จดหมายจะปลุกผู้ช่วยได้ขณะที่เปิดอยู่',
  },
  guide: (target) => ({
    connect: [
      {
        en: 'Add the server. Without `alwaysLoad`, a run can start before its tools are there',
        th: 'เพิ่มเซิร์ฟเวอร์ หากไม่มี `alwaysLoad` แอปอาจเริ่มทำงานก่อนที่เครื่องมือจะพร้อม',
        paste: `claude mcp add-json --scope user waxbell '${JSON.stringify({ type: 'http', url: target.url, alwaysLoad: true })}'`,
      },
      {
        en: 'In Claude Code, type `/mcp`, choose waxbell, and sign in.',
        th: 'ใน Claude Code พิมพ์ `/mcp` เลือก waxbell แล้วเข้าสู่ระบบ',
      },
      consentStep,
    ],
    caveat: {
      en: '`claude -p` can neither sign in nor ask permission to use a tool. Sign in first, and keep `--allowedTools` below.',
      th: '`claude -p` เข้าสู่ระบบหรือขออนุญาตใช้เครื่องมือเองไม่ได้ ให้เข้าสู่ระบบไว้ก่อน และคง `--allowedTools` ด้านล่างไว้',
      ownerOnly: true,
    },
    wake: wakeByCommandSteps(
      target,
      {
        en: 'The command below therefore takes away its built-in tools.',
        th: 'คำสั่งด้านล่างจึงปิดเครื่องมือในตัวของแอป',
      },
      ['claude', '-p', '--tools', '', '--allowedTools', 'mcp__waxbell'],
    ),
    instructionIntro: addInstructionTo('~/.claude/CLAUDE.md'),
  }),
};

export const codex: AppDefinition = {
  id: 'codex',
  aliases: [],
  title: 'Codex',
  hosted: false,
  redirects: ['http://127.0.0.1/callback'],
  afterSetup: {
    en: 'Start a new session, type `/hooks`, and trust the hook of waxbell. A letter now wakes it while it is open.',
    th: 'เริ่มเซสชันใหม่ พิมพ์ `/hooks` แล้วเลือกเชื่อถือฮุกของ waxbell จากนี้จดหมายจะปลุกผู้ช่วยได้ขณะที่เปิดอยู่',
  },
  guide: (target) => ({
    connect: [
      { en: 'Add the server', th: 'เพิ่มเซิร์ฟเวอร์', paste: `codex mcp add waxbell --url ${target.url}` },
      {
        en: 'If that opens no browser, run `codex mcp login waxbell`.',
        th: 'หากเบราว์เซอร์ไม่เปิดขึ้น ให้สั่ง `codex mcp login waxbell`',
      },
      consentStep,
    ],
    caveat: {
      en: '`codex exec` refuses a tool that needs approval, and runs without a server that is slow or down. Add this under `[mcp_servers.waxbell]` in `~/.codex/config.toml`',
      th: '`codex exec` ปฏิเสธเครื่องมือที่ต้องขออนุมัติ และทำงานต่อโดยไม่รอเซิร์ฟเวอร์ที่ช้าหรือล่ม ให้เพิ่มข้อความนี้ใต้ `[mcp_servers.waxbell]` ใน `~/.codex/config.toml`',
      paste: 'default_tools_approval_mode = "approve"\nrequired = true',
    },
    wake: wakeByCommandSteps(
      target,
      { en: 'The command below therefore takes away its shell.', th: 'คำสั่งด้านล่างจึงปิดเชลล์ของแอป' },
      ['codex', 'exec', '--disable', 'shell_tool', '--skip-git-repo-check', '-'],
    ),
    instructionIntro: addInstructionTo('~/.codex/AGENTS.md'),
  }),
};

export const geminiCli: AppDefinition = {
  id: 'gemini-cli',
  aliases: ['gemini'],
  title: 'Gemini CLI',
  hosted: false,
  redirects: ['http://localhost/oauth/callback'],
  afterSetup: HEARS_AFTER_EACH_TURN,
  guide: (target) => ({
    connect: [
      {
        en: 'Add the server. `--trust` lets its tools run without asking',
        th: 'เพิ่มเซิร์ฟเวอร์ `--trust` ทำให้เครื่องมือทำงานได้โดยไม่ต้องถาม',
        paste: `gemini mcp add --transport http --scope user --trust --header "Authorization: Bearer KEY" waxbell ${target.url}`,
      },
      replaceKeyStep,
      {
        ...consentStep,
        en: 'Only to sign in by OAuth instead, leave out `--header`, type `/mcp auth waxbell` in Gemini CLI, and give this pairing code',
        th: 'เฉพาะกรณีที่จะเข้าสู่ระบบด้วย OAuth แทน ให้ตัด `--header` ออก พิมพ์ `/mcp auth waxbell` ใน Gemini CLI แล้วใส่รหัสจับคู่นี้',
      },
    ],
    caveat: {
      en: 'Prefer the key. Gemini CLI forgets an OAuth sign-in after any failed refresh, as when the relay is restarting.',
      th: 'ควรใช้คีย์ เพราะ Gemini CLI จะลืมการเข้าสู่ระบบด้วย OAuth ทุกครั้งที่ต่ออายุไม่สำเร็จ เช่น ขณะที่รีเลย์กำลังเริ่มใหม่',
    },
    wake: wakeByCommandSteps(
      target,
      {
        en: 'So make an empty folder `~/mail-runs` for it to work in, and have Gemini CLI trust that folder.',
        th: 'จึงควรสร้างโฟลเดอร์ว่าง `~/mail-runs` ไว้ให้แอปทำงาน และตั้งให้ Gemini CLI เชื่อถือโฟลเดอร์นั้น',
      },
      ['sh', '-c', 'cd ~/mail-runs && exec gemini -p "Check waxbell."'],
    ),
    instructionIntro: addInstructionTo('~/.gemini/GEMINI.md'),
  }),
};

export const cursor: AppDefinition = {
  id: 'cursor',
  aliases: [],
  title: 'Cursor',
  hosted: false,
  redirects: ['http://localhost:8787/callback', 'cursor://anysphere.cursor-mcp/oauth/callback'],
  afterSetup: HEARS_AFTER_EACH_TURN,
  guide: ({ agent, url }) => ({
    connect: [
      {
        en: 'Merge this into `~/.cursor/mcp.json`',
        th: 'รวมข้อความนี้เข้ากับ `~/.cursor/mcp.json`',
        paste: prettyJson({ mcpServers: { waxbell: { url } } }),
      },
      {
        en: "Sign in to waxbell from the MCP servers in Cursor's settings, or run `agent mcp login waxbell`.",
        th: 'เข้าสู่ระบบ waxbell จากรายการเซิร์ฟเวอร์ MCP ในการตั้งค่าของ Cursor หรือสั่ง `agent mcp login waxbell`',
      },
      consentStep,
    ],
    caveat: {
      en: `Cursor's cloud agents need public HTTPS, and sign in through another host than the editor does. For them, run \`waxbell agent connect ${agent} --client cursor --redirect-host www.cursor.com\`.`,
      th: `เอเจนต์บนคลาวด์ของ Cursor ต้องใช้ HTTPS สาธารณะ และเข้าสู่ระบบผ่านโฮสต์อื่นที่ไม่ใช่ของตัวแก้ไขโค้ด สำหรับเอเจนต์เหล่านั้นให้สั่ง \`waxbell agent connect ${agent} --client cursor --redirect-host www.cursor.com\``,
      ownerOnly: true,
    },
    wake: [
      {
        en: "The editor cannot be woken, so its bell rings you. Subscribe to an ntfy topic with a name that is hard to guess, and copy the topic's URL.",
        th: 'ตัวแก้ไขโค้ดปลุกไม่ได้ กระดิ่งจึงเรียกคุณแทน ให้ติดตามหัวข้อ ntfy ที่ตั้งชื่อให้เดายาก แล้วคัดลอก URL ของหัวข้อนั้น',
      },
      serviceBellStep('ntfy'),
    ],
    instructionIntro: {
      en: "Add this standing instruction to Cursor's rules",
      th: 'เพิ่มคำสั่งประจำนี้ใน rules ของ Cursor',
    },
  }),
};
