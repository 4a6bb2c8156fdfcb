// Code, transcripts and Thai that stand near a word for a credential, and hold none.

import { lines } from './fill.js';

export const IDENTIFIERS = lines`
def hash(password: str, params: Scrypt2Params) -> Sha256Digest:
func Derive(password []byte, p *Argon2Params) Key32
public byte[] derive(String password, Pbkdf2Spec spec)
fn login(password: Utf8String, client: OAuth2Client) -> Result<Http2Session>
function check(password: Buffer32, db: Sqlite3Handle): boolean
interface Options { password: string; cipher: Aes256Gcm; mode: Web3Mode }
module.exports.Pbkdf2Password = Pbkdf2Password;
exports.Db2Password = Db2Password;
const password = decodedV2Value;
self.password = oauth2Password
{ password: Md5Password, secret: HmacSha256Secret }
this._passThrough = !!passThrough;
/^(?<user>\w+):(?<password>[^@]+)@(?<host>.+)$/
re.compile(r'(?P<token>[A-Za-z0-9]{32})&(?P<secret>\S+)<')
key = HKDF-SHA256(secret, salt, info)
secret = HMAC-SHA512(key, data)
The key is PBKDF2-HMAC-SHA512(passphrase, salt).
password_key = AES256-GCM-SIV
token = BLAKE2b-256(secret)
The password goes through PBKDF2WithHmacSHA256.
pbkdf2Sync("password", "NaCl2024", 1000, 32, "sha256")
bcrypt.hash('password', 'pepper99x')
derive('secret', 'mySalt2024')
`;

export const LINKS_AND_VERSIONS = lines`
Reset your [password](https://example.com/Account/Reset2#password):
Get an [API token](https://example.com/docs/v2/Auth#token):⏎⏎Then go on.
ดูวิธีตั้ง[รหัสผ่าน](https://example.com/help/Set-Up2#password):
See [the secret](../docs/Setup2.md#client-secret): it expires.
"password-prompt": "^1.1.3", "secure-password": "~4.0.0", "pgpass": "1.x"
"@inquirer/password": "4.0.0-beta.2"
"generate-password": ">=1.7.1 <2"
"ssh-pass": "workspace:*", "pgpass": "latest"
pgpass@1.0.5:⏎  pgpass: 1.0.5
"password": "#password-options"
"db_password": "settings.html#db-password"
unlock /Users/Ann/Library/Caches/Yarn/v6/npm-chalk-‹hex›.lock
Failed to unlock C:\Users\Ann\AppData\npm-cache\_locks\staging-‹hex:16›.lock
unlock: /Volumes/Data2/app/.git/index.lock
`;

export const TRANSCRIPTS = lines`
ann@web01.example.test's password:⏎ann@web01.example.test's password:
Password:⏎root@web01:~# ls
[sudo] password for ann:⏎[ann@web01 ~]$ ls
Enter passphrase (empty for no passphrase):⏎Enter same passphrase again:
Enter password:⏎MariaDB2@build7's password:
Enter passphrase for key '/home/ann/.ssh/id_ed25519':⏎git@github.com: Permission denied (publickey).
Committer: Ann Lee <ann@Anns-MacBook-Air.local>
Co-authored-by: ann <ann@ann-thinkpad.localdomain>
Author:     Somchai <somchai@MBP-2.lan>
a1b2c3d Ann <ann@Anns-Mac-mini.local> Fix the build
fatal: unable to auto-detect email address (got 'ann@Anns-MacBook-Pro.local')
spec:⏎  encryptedData:⏎    API_KEY: AgB‹b64:700›⏎    token: AgC‹b64:700›
kind: SealedSecret⏎spec:⏎  encryptedData:⏎    stripe: AgA‹b64:500›⏎  template:⏎    kind: Secret
kind: Secret⏎data:⏎  db: <base64 of the password>⏎  mail: ＄{MAIL}⏎  username: YWRtaW4=
kind: Secret⏎stringData:⏎  mode: strict⏎---⏎kind: ConfigMap⏎data:⏎  checksum: ‹base64›
if (password === '') return; if (typeof token !== 'string') return;
if (key === 'ArrowLeft2' || token.type == "Base64Literal") next();
if (password == "password") warn();
docker run -u root -p 8080:80 app
mysql -u root -p shop_2026 < dump.sql
net user ann /active:yes
shop-api: ‹sha›
PAYMENTS_API=https://example.com/v2
sonar.login=＄{SONAR_TOKEN}
A bcrypt hash starts with $2b$12$ and has 60 characters.
The token is expired. The token is 4096 bytes. The next page token is 20260314.
The token limit is 10000000.
tokens: 12000000
`;

export const THAI_WORDS_AND_NUMBERS = lines`
พาสุนัขไปเดินเล่น #DogLife2026
พาสมาชิกไปเที่ยว @BeachClub99!
พาสต้าร้านนี้อร่อย #Pasta4Life
สีพาสเทลสวยมาก #Pastel2026
ถนนบายพาส Route#304 รถติด
ซื้อเจอาร์พาส #Japan2026 แล้ว
รหัสไปรษณีย์บ้านแม่ 10110
รหัสสินค้าตู้เซฟ 48213
รหัสสาขาธนาคาร 0412
รหัสพนักงาน 482913 อีเมล mali@example.com
อีเมล mali@example.com รหัส EMP20240012
รหัสบัตรส่วนลด 482913
ลืมรหัส ATM โทร 1333
รหัส ATM ใช้มาตั้งแต่ปี 2560
รหัส OTP ไม่เข้า ติดต่อ 1678
ใส่รหัส ATM ผิด ถอน 5000 บาทไม่ได้
รหัสประตูห้อง 1204 เสีย
ประตูรุ่นนี้รหัส 4821 ราคา 5900 บาท
กดรหัส *1234# เพื่อสมัครเน็ต
สินค้า OTOP รหัส 4821
คีย์ข้อมูลให้แล้ว ลองดูงาน ‹hex›
แก้บั๊กคีย์ซ้ำให้แล้ว ลองดู ‹sha›
CVV คือเลข 3 หลักหลังบัตร
The CVV is 3 digits. The test card is 4242 4242 4242 4242.
The card was declined with code 4021.
Pin 2048 is the last of the connector, and the door code changed in 2024.
The verification code failed with error 4012.
Order 4539148803436467 has shipped.
`;

export const ROWS_OF_A_SHEET = lines`
password,address1,city
Password,required
Version,10.4.0.4
Name	เวอร์ชัน⏎Agent	2.1⏎Client	10.4.0.4
| Name | App version |⏎|---|---|⏎| Client | 10.4.0.4 |
สาขา,รหัสผ่านหมดอายุ⏎สีลม,Dec2026
รุ่น,คีย์บอร์ด⏎A,‹hex›
วันที่,โทเคนที่ใช้⏎จันทร์,48213977
Password length,12
Silom,admin,password changed,2026-01-05,1234.5
7;password changed;user123
7,ลืมรหัสผ่าน,2026-02-06,99.25
token_id,‹hex›
Password, 2FA and SSO are all supported.
`;

export const DAMAGED_THAI = [
  'รหัสผานตองมีอยางนอย 8 ตัวอักษร',
  'เปลี่ยนรหัสผานแลวเมื่อ 20260314',
  'รหัสผ\uF70Aานอยู\uF70Aใน Bitwarden2',
];
