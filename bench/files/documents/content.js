// What a generated document says. Its ordinary text talks about passwords and keys, and has ids and checksums in it.

const ALPHANUMERIC = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789'];
const HEX = [...'0123456789abcdef'];
const WORDS = ['Mango', 'Tiger', 'Lotus', 'River', 'Falcon', 'Bamboo'];

const draw = (random, length, alphabet = ALPHANUMERIC) =>
  Array.from({ length }, () => random.pick(alphabet)).join('');
const password = (random) =>
  `${random.pick(WORDS)}${random.pick([...'#!@$'])}${random.between(1000, 9999)}${draw(random, 2)}`;
const uuid = (random) => [8, 4, 4, 4, 12].map((length) => draw(random, length, HEX)).join('-');

/** The English label, the Thai label, and the value. */
const SECRETS = [
  ['Password', 'รหัสผ่าน', password],
  ['Wi-Fi password', 'รหัสผ่านไวไฟ', password],
  ['Admin password', 'รหัสผ่านผู้ดูแลระบบ', password],
  ['GitHub token', 'โทเคน GitHub', (random) => ['ghp', draw(random, 36)].join('_')],
  ['API key', 'คีย์ API', (random) => draw(random, 32)],
  ['Database', 'ฐานข้อมูล', (random) => `postgres://app:${draw(random, 12)}@db.example.com/shop`],
  ['File server', 'เครื่องเก็บไฟล์', (random) => `192.168.${random.between(2, 90)}.${random.between(2, 250)}`],
];

const REMARKS = [
  ['Invoice', 'ใบแจ้งหนี้', (random) => `INV-2026-${random.between(1000, 9999)}`],
  ['Commit', 'คอมมิต', (random) => draw(random, 40, HEX)],
  ['Request id', 'หมายเลขคำขอ', uuid],
  ['Product code', 'รหัสสินค้า', (random) => `SKU-${random.between(10_000, 99_999)}`],
  ['Postal code', 'รหัสไปรษณีย์', (random) => `10${random.between(100, 900)}`],
  ['Password length', 'ความยาวรหัสผ่าน', (random) => String(random.between(12, 20))],
  [
    'Version',
    'เวอร์ชัน',
    (random) => `${random.between(1, 12)}.${random.between(1, 9)}.0.${random.between(1, 9)}`,
  ],
];

const TEXT = {
  en: {
    title: 'Quarterly operations report',
    headings: ['Item', 'Owner', 'Amount'],
    items: ['Licences', 'Hosting', 'Training', 'Travel'],
    owners: ['Finance', 'Support', 'Sales'],
    sentences: [
      'Revenue grew by twelve percent, and most of the growth came from existing customers.',
      'Staff must change their password every year, and keep it in the password manager.',
      'The key result for the quarter is a shorter wait at the service desk.',
      'Access tokens now expire after one hour, as the auditors asked.',
      'The new office opens in March, once the network has been installed.',
      'See https://www.example.com/reports/2026?page=3 for the full figures.',
      'Nobody should send a secret by mail. Ask the help desk to reset a forgotten PIN.',
    ],
  },
  th: {
    title: 'รายงานผลการดำเนินงานประจำไตรมาส',
    headings: ['รายการ', 'ผู้รับผิดชอบ', 'จำนวนเงิน'],
    items: ['ค่าลิขสิทธิ์', 'ค่าน้ำค่าไฟ', 'ค่าฝึกอบรม', 'ค่าเดินทาง'],
    owners: ['ฝ่ายการเงิน', 'ฝ่ายบริการ', 'ฝ่ายขาย'],
    sentences: [
      'รายได้เพิ่มขึ้นร้อยละสิบสอง ส่วนใหญ่มาจากลูกค้าเดิม',
      'พนักงานต้องเปลี่ยนรหัสผ่านทุกปี และเก็บไว้ในโปรแกรมจัดการรหัสผ่าน',
      'เป้าหมายสำคัญของไตรมาสนี้คือการลดเวลารอที่ศูนย์บริการ',
      'โทเคนจะหมดอายุภายในหนึ่งชั่วโมงตามคำแนะนำของผู้ตรวจสอบ',
      'สำนักงานแห่งใหม่จะเปิดในเดือนมีนาคม เมื่อติดตั้งเครือข่ายเสร็จแล้ว',
      'ดูตัวเลขทั้งหมดได้ที่ https://www.example.com/reports/2026?page=3',
      'หากลืมรหัสผ่าน โปรดติดต่อฝ่ายไอทีเพื่อตั้งใหม่',
    ],
  },
};

/** `label` and `value` make the `remark`. `token` is a secret or an id that needs no label, for a name or a URL. */
export function contentOf(random, language, secret) {
  const { title, headings, items, owners, sentences } = TEXT[language];
  const [english, thai, makeValue] = random.pick(secret ? SECRETS : REMARKS);
  const [label, value] = [language === 'th' ? thai : english, makeValue(random)];
  return {
    title,
    paragraphs: random.shuffled(sentences).slice(0, 5),
    rows: [
      headings,
      ...items.map((item) => [item, random.pick(owners), String(random.between(100, 90_000))]),
    ],
    label,
    value,
    remark: `${label}: ${value}`,
    token: secret ? ['ghp', draw(random, 36)].join('_') : uuid(random),
  };
}
