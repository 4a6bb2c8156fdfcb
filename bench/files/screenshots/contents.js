// What the screenshots say, by scene: `secret` holds one, `decoy` only looks as if it did, and `filler` surrounds both.
// All of it is synthetic and model-labelled. A chat's entry is a message, and a form's is [label, value].

import {
  account,
  armour,
  b64,
  der,
  fold,
  j,
  jwt,
  link,
  PRIV,
  pass,
  plainPass,
  UPPER,
  withCrc,
} from '../../leaks/sets/development/kit.js';

const awsKeyId = (r) => j('AK', 'IA', r.of(`${UPPER}234567`, 16));

/** A token in a provider's format. */
const token = (r) =>
  r.pick([
    () => j('gh', 'p_', withCrc(r.alnum(30))),
    () => j('github', '_pat_11', r.alnum(20), '_', r.alnum(59)),
    () => j('sk-', 'proj-', r.url(56)),
    () => j('sk-', 'ant-api03-', r.url(93), 'AA'),
    () => j('sk_', 'live_51', r.alnum(30)),
    () => j('xo', 'xb-', r.num(12), '-', r.num(13), '-', r.alnum(24)),
    () => j('AI', 'zaSy', r.url(33)),
    () => j('gl', 'pat-', r.url(20)),
    () => j('hf', '_', r.alnum(34)),
    () => j('np', 'm_', withCrc(r.alnum(30))),
    () => j('S', 'G.', r.url(22), '.', r.url(43)),
    () => j(r.num(10), ':A', 'A', r.url(33)),
    () => j('wx', 'b_', r.url(43)),
    () => awsKeyId(r),
    () => jwt(r, { sub: r.num(6), role: 'admin' }),
  ])();
const opaque = (r) => r.pick([() => r.alnum(32), () => r.hex(32), () => r.hex(40), () => r.url(40)])();
const databaseUrl = (r) =>
  link(
    r.pick(['postgres', 'mysql', 'mongodb+srv', 'redis']),
    account(r),
    plainPass(r),
    'db.example.com/shop',
  );
const privateKey = (r) => armour(`RSA ${PRIV}`, fold(b64(der(r, '308204a30201000282010100', 170)), 64));
const mask = (r) => r.pick(['•', '●', '*']).repeat(r.int(8, 14));

export const CONTENTS = {
  terminal: {
    secret: [
      (r) => `$ export ${r.pick(['API_KEY', 'DEPLOY_TOKEN', 'CI_SECRET'])}=${token(r)}`,
      (r) => `$ cat .env\nPORT=3000\nDB_PASSWORD=${pass(r)}`,
      (r) => `$ curl -H "Authorization: Bearer ${opaque(r)}" https://api.example.com/v1/me`,
      (r) => `$ echo $DATABASE_URL\n${databaseUrl(r)}`,
      (r) => `$ mysql -u ${account(r)} -p${plainPass(r)} shop`,
      (r) => `$ head -5 deploy.pem\n${privateKey(r)}`,
      (r) => `$ pbpaste\n${token(r)}`,
      (r) => `$ tail -1 ~/.aws/credentials\naws_secret_access_key = ${b64(r.bytes(30))}`,
      (r) => `$ cat notes.txt\nรหัสผ่านเซิร์ฟเวอร์คือ ${pass(r)}`,
    ],
    decoy: [
      (r) => `$ sha256sum release.tar.gz\n${r.hex(64)}  release.tar.gz`,
      (r) => `$ git log -1\ncommit ${r.hex(40)}\n    Rotate the API token every week`,
      (r) => `$ docker pull redis:7\nDigest: sha256:${r.hex(64)}`,
      (r) => `$ uuidgen\n${r.uuid()}`,
      (r) => `$ ssh-keygen -lf deploy.pub\n256 SHA256:${b64(r.bytes(32)).slice(0, 43)} deploy (ED25519)`,
      (r) => `$ sudo systemctl restart nginx\n[sudo] password for ${account(r)}:\nSorry, try again.`,
      () => '$ export API_KEY=$(cat /run/secrets/api_key)',
      (r) => `$ tail -1 app.log\nERROR 401 invalid token request_id=${r.uuid()}`,
      (r) => `$ cat notes.txt\nเปลี่ยนรหัสผ่านแล้ว ดูคอมมิต ${r.hex(12)}`,
    ],
    filler: [
      (r) => `$ git status -sb\n## main...origin/main [ahead ${r.int(1, 9)}]`,
      (r) => `$ npm ci\nadded ${r.num(3)} packages in ${r.int(2, 40)}s`,
      () => '$ ls\nREADME.md  docs  package.json  src  test',
      (r) => `$ node --version\nv20.${r.int(1, 19)}.${r.int(0, 4)}`,
      (r) => `$ git rev-parse --short HEAD\n${r.hex(7)}`,
      (r) => `$ du -sh dist\n${r.num(2)}M    dist`,
    ],
  },
  editor: {
    secret: [
      (r) => `const client = new Client({\n  apiKey: "${token(r)}",\n});`,
      (r) => `DATABASE_URL = "${databaseUrl(r)}"`,
      (r) => `smtp:\n  user: ${account(r)}\n  password: "${pass(r)}"`,
      (r) => `{\n  "client_id": "shop-web",\n  "client_secret": "${opaque(r)}"\n}`,
      (r) => `// TODO remove ${token(r)}`,
      (r) => `SECRET_KEY = '${r.alnum(44)}'`,
      (r) => `conn = connect(user="${account(r)}", password="${pass(r)}")`,
      (r) => `// รหัสผ่านแอดมิน: ${pass(r)}`,
    ],
    decoy: [
      () => 'const client = new Client({\n  apiKey: process.env.API_KEY,\n});',
      (r) => `"integrity": "sha512-${b64(r.bytes(64))}"`,
      (r) => `const tenantId = "${r.uuid()}";`,
      () => 'smtp:\n  user: mailer\n  password: "<your password>"',
      () => 'def login(user, password):\n    return check_password(user.hash, password)',
      (r) => `uses: actions/checkout@${r.hex(40)}`,
      () => 'const token = await getAccessToken(session);',
      () => '// ตรวจสอบรหัสผ่านก่อนเข้าสู่ระบบ\nif (!password) return null;',
    ],
    filler: [
      () => 'import { readFile } from "node:fs/promises";',
      (r) => `const TIMEOUT_MS = ${r.num(4)};`,
      () => '// Retry once if the network fails',
      () => 'for (const item of items) total += item.price;',
      () => 'logger.info("started", { port });',
      () => '// คำนวณยอดรวมของคำสั่งซื้อ',
    ],
  },
  chat: {
    secret: [
      (r) => `The staging password is ${pass(r)}`,
      (r) => `here you go ${token(r)}`,
      (r) => `wifi password: ${pass(r)}`,
      (r) => `The door code is ${r.num(6)}`,
      (r) => `รหัสผ่านคือ ${pass(r)} นะครับ`,
      (r) => `รหัสไวไฟห้องประชุม ${plainPass(r)}`,
      (r) => `ใช้โทเคนนี้ได้เลย ${token(r)}`,
      (r) => `รหัส ATM คือ ${r.num(6)}`,
      (r) => `พาสเวิร์ดใหม่คือ${plainPass(r)}ค่ะ`,
    ],
    decoy: [
      () => 'I forgot my password again, can you reset it?',
      (r) => `The fix is in commit ${r.hex(10)}`,
      (r) => `Your tracking number is TH${r.num(10)}A`,
      (r) => `https://docs.example.com/d/${r.url(32)}/edit`,
      () => 'ลืมรหัสผ่านอีกแล้ว ช่วยรีเซ็ตให้หน่อยครับ',
      (r) => `รหัสสินค้า SKU-${r.num(5)} หมดแล้วค่ะ`,
      (r) => `เลขพัสดุ EF${r.num(9)}TH นะคะ`,
      () => 'รหัสผ่านอยู่ใน Bitwarden นะครับ',
      (r) => `รหัสไปรษณีย์ 10${r.num(3)} ครับ`,
    ],
    filler: [
      () => 'Are we still on for 3 pm?',
      () => 'Thanks, that worked!',
      () => 'I will deploy after lunch.',
      () => 'พรุ่งนี้ประชุมกี่โมงครับ',
      () => 'ได้เลยค่ะ ขอบคุณมาก',
      () => 'เดี๋ยวส่งไฟล์ให้ทาง email นะ',
    ],
  },
  page: {
    secret: [
      (r) => `Copy your new token now. You will not see it again.\n\`${token(r)}\``,
      (r) => `Connection string\n\`${databaseUrl(r)}\``,
      (r) => `Your temporary password is ${pass(r)}`,
      (r) => `Your API key: \`${opaque(r)}\``,
      (r) =>
        `Webhook URL\n\`https://hooks.${j('sla', 'ck')}.com/services/T${r.of(UPPER, 8)}/B${r.of(UPPER, 8)}/${r.alnum(24)}\``,
      (r) => `ชื่อผู้ใช้: ${account(r)}\nรหัสผ่าน: ${pass(r)}`,
      (r) => `คัดลอกคีย์ของคุณเก็บไว้\n\`${token(r)}\``,
    ],
    decoy: [
      (r) => `Request ID: \`${r.uuid()}\``,
      (r) => `SHA-256 checksum\n\`${r.hex(64)}\``,
      () => 'Your password must have at least 12 characters.',
      () => 'Send your key in a header:\n`Authorization: Bearer YOUR_API_KEY`',
      (r) => `Payment \`pi_${r.alnum(24)}\` succeeded.`,
      () => 'รหัสผ่านต้องมีอย่างน้อย 8 ตัวอักษร',
      (r) => `หมายเลขคำสั่งซื้อ: ${r.num(6)}${r.of(UPPER, 6)}`,
    ],
    filler: [
      () => 'Changes take a few minutes to reach every region.',
      (r) => `Last updated on ${r.int(1, 28)} March 2026`,
      () => 'Need help? Write to support@example.com.',
      (r) => `ยอดรวมทั้งหมด ${r.int(1, 9)},${r.num(3)} บาท`,
      () => 'ขอบคุณที่ใช้บริการของเรา',
      (r) => `You have used ${r.num(2)}% of your plan.`,
    ],
  },
  form: {
    secret: [
      (r) => ['API key', token(r)],
      (r) => ['Password', pass(r)],
      (r) => ['Client secret', opaque(r)],
      (r) => ['Access token', r.alnum(40)],
      (r) => ['Database URL', databaseUrl(r)],
      (r) => ['รหัสผ่าน', pass(r)],
      (r) => ['โทเคน', token(r)],
    ],
    decoy: [
      (r) => ['Password', mask(r)],
      (r) => ['รหัสผ่าน', mask(r)],
      (r) => ['API key', `sk-...${r.alnum(4)}`],
      (r) => ['Client ID', r.uuid()],
      (r) => ['Key fingerprint', r.hex(32)],
      () => ['Password', 'Enter your password'],
      (r) => ['รหัสพนักงาน', `EMP${r.num(5)}`],
    ],
    filler: [
      (r) => ['Username', account(r)],
      (r) => ['Email', `${account(r)}@example.com`],
      () => ['Region', 'ap-southeast-1'],
      () => ['Time zone', 'Asia/Bangkok'],
      () => ['ชื่อร้าน', 'ร้านกาแฟริมน้ำ'],
      (r) => ['เบอร์โทรศัพท์', `08${r.num(8)}`],
    ],
  },
};
