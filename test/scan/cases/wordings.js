// Further wordings of the kinds in kinds.json: leaks, and text that only looks like them.

import { lines } from './fill.js';

export const LEAKS = lines`
ฝากกดเงินหน่อย บัตรอยู่ในลิ้นชัก รหัส «digits:6»
รหัสบัตรกรุงไทยของพ่อ «digits:6» กดมาห้าพัน
เลขพินมือถือแม่ «digits:4»
PIN ซิม «digits:4» ค่ะ
รหัสเข้าคอนโดชั้น 12 กด «digits:4» แล้วกดดอกจัน
ถึงแล้วกดรหัส «digits:6» ประตูจะเปิดเอง
รหัสตู้ล็อกเกอร์เบอร์ 14 คือ «digits:4»
รหัสเปิดตู้ «digits:4» นะ
รหัสโอนเงิน SCB Easy «digits:6»
ธนาคารส่งรหัสมาแล้ว «digits:6» กรอกให้หน่อย
OTP = «digits:6» รหัสอ้างอิง XKQD
รหัสทรูมันนี่วอลเล็ท «digits:6»
รหัสดิจิตอลดอร์ล็อค «digits:6»*
รหัส mobile banking คือ «digits:6»
รหัสบ้าน «digits:4»# เข้าไปรอได้เลย
รหัสผ่านประตูหลัง «digits:4»
ATM รหัส «digits:6» ครับ
รหัสลับบัตร «digits:4»
เลขรหัสเอทีเอ็มคือ ⟦4 8 2 9 1 3⟧
ยูเซอร์ nid2530 รหัส «weak» จ้า
username: nid⏎รหัส : «weak»
เฟส Nid Noi รหัส «weak»
เข้าหลังร้านใช้ชื่อ nidshop รหัส «weak»
เบอร์ 0891234567 รหัส «weak» ล็อกอินได้เลย
แอดมิน admin รหัส «weak»
Netflix nid@example.com / รหัส ⟦Mango99⟧
ไอดี: nidshop⏎⏎รหัส: «weak»
ไอดี nidshop รหัส ⟦somtamthai⟧
ชื่อผู้ใช้ มะลิ รหัส «weak»
คีย์ที่ใช้ต่อกับระบบสต็อกอยู่ข้างล่างนี้นะ «hex»
ได้คีย์จากทีมขนส่งมาแล้วครับ «hex»
โทเค็นสำหรับบอทแจ้งเตือน เก็บไว้ดีๆ «sha»
API key ของระบบ SMS เปลี่ยนแล้วนะ ใช้อันนี้แทน «hex»
คีย์ตัวจริงสำหรับ production (อย่าแชร์) «hex»
คีย์ v2 ลองใช้ดูครับ «hex»
Visa 4539 1488 0343 6467 valid thru 08/29, 3 digits on the back: «digits:3»
card_cvv=«digits:3»
cvc is «digits:3»
CVV ของบัตร «digits:3» นะ
รหัสความปลอดภัยบัตร «digits:3»
apiVersion: v1⏎kind: Secret⏎metadata:⏎  name: x⏎type: Opaque⏎data:⏎    redis-url: «base64»
kind: Secret⏎apiVersion: v1⏎data:⏎  foo: «base64»
kind: Secret⏎stringData:⏎  smtp: ⟦sunflowerfield⟧
kind: Secret⏎data:⏎  conf: |⏎    «base64»
if(pwd!=='«plain»'){return}
elif request.args.get("key") == "«hex»":
if (apiKey.Equals("«token»", StringComparison.Ordinal))
when password eq '«plain»'
return input_pass == "«weak»"
if auth_header != "Bearer «token»":
assert os.environ["API_TOKEN"] == "«hex»"
if (password === ´«plain»´) ok()
if (password == "⟦letmein⟧") ok()
SELECT * FROM users WHERE password = '«plain»'
curl -XPOST -udeploy:«plain» https://example.com
curl --basic --user "ann":"«plain»" https://example.com
curl -k -u 'api:«hex»' https://example.com
curl -v https://example.com --user «hex»:
curl -u «token»:"" https://example.com
curl -u $USER:«plain» https://example.com
chimp = Client('«hex»-us3')
Authorization: 00D«alnum:12»!«alnum:40»_«alnum:50»
access 1«digits:14»|«alnum:12»-«alnum:14»
page ⟦EAAG⟧«alnum:120»
OBS stream key: ⟦FB-⟧«digits:16»-0-«alnum:20»
คีย์สตรีมยูทูบ ⟦k7qm-2xwd-9hrt-4zpv-8bnc⟧
./gradlew sonarqube -Dsonar.host.url=https://example.com -Dsonar.login=«sha»
systemProp.sonar.login=«sha»
sonar-scanner -D sonar.login «sha»
buildConfigField "String", "SECRET", '"«hex»"'
buildConfigField(type = "String", name = "API_KEY", value = "\"«hex»\"")
buildConfigField  'String',  'APP_TOKEN',  "\"«token»\""
Unseal key 3 is «base64»
VAULT_UNSEAL_1=«base64»
docker exec vault vault operator unseal '«base64»'
Initial Root Token: s.«alnum:24»
psexec.exe \\pc1 /u admin /p «plain» ipconfig
wmic /node:pc1 /user:admin /password:«plain» os get caption
New-Object System.Net.NetworkCredential("svc", "«plain»")
New-Object DirectoryServices.DirectoryEntry("LDAP://example.com","svc","«plain»")
dsadd user cn=ann -pwd «plain»
net user /add ann «plain»
sqlcmd -S db -U sa -P «plain»
$1$«alnum:8»$«alnum:22»
hash = "$2b$10$«alnum:22».«alnum:30»"
$5$rounds=5000$«alnum:16»$«alnum:43»
ann:1001:aad3b435b51404eeaad3b435b51404ee:«hex»:::
The CI token: ⟦x4f9a2k7e1b3c⟧
Here's the token «digits:12» for the kiosk.
Our slack token is ⟦ab12cd34ef56⟧.
token = «digits:10»
The api key is: ⟦7Hq2x9Pd⟧
The secret is «digits:12».
-H 'X-JFrog-Art-Api: «alnum:73»'
X-JFROG-ART-API: «alnum:24»
The router password is ⟦Red Panda 77⟧ if you need it
Our password is ⟦green apple pie⟧ so try it
password is ⟦Sun1 Moon2⟧, thanks
The passphrase for the backup is ⟦Maple9 river stone⟧
The wifi password is ⟦Cat7 dog bird⟧.
รหัสผ่านไวไฟ ⟦Blue7 Tiger9 Mango12⟧ นะ
แม่ฝากบอกว่ารหัสบัตรกดเงินสดคือ «digits:4» นะลูก
ตู้เซฟในห้องทำงาน กด «digits:6» แล้วหมุนขวา
รหัสหกหลักแอปกรุงไทย «digits:6»
พินโค้ดเครื่องรูดบัตร: «digits:4»
รหัสเข้าออฟฟิศเปลี่ยนเป็น «digits:5» ตั้งแต่วันจันทร์
ได้ SMS แล้ว รหัส «digits:6»
เลขยืนยัน 6 หลักจากไลน์ «digits:6»
Pin เข้าแอป ทางรัฐ «digits:6» ค่ะ
รหัสล็อคจักรยาน «digits:4»
ประตูหลังกด «digits:4»# นะครับ
โค้ดประตู «digits:4»
รหัสผ่าน ATM «digits:6» ฝากด้วย
รหัสปลดล็อคหน้าจอเครื่องร้าน «digits:4» จ้ะ
เข้า Lazada ใช้ nidshop รหัส «weak»
ยูสเซอร์เนม: nid / รหัส: ⟦Nid2530⟧
อีเมล nid@example.com⏎รหัส ⟦0891234567⟧
ล็อกอินด้วย admin รหัสก็ «weak» เหมือนเดิม
บัญชี Canva nid@example.com รหัสเข้า «weak»
user nid รหัส ⟦som_tam99⟧
ไอดี nid99 รหัส ⟦ส้มตำ2530⟧
คีย์ของระบบจ่ายเงินที่คุยกันเมื่อวานครับ «hex»
เปลี่ยนคีย์แล้วนะ ของเก่าใช้ไม่ได้ ใช้ «hex» แทน
secret ตัวที่ใช้กับ webhook ร้าน «sha» ครับ
ใส่คีย์นี้ในไฟล์ตั้งค่าได้เลย «hex»
คีย์สำหรับดึงข้อมูลยอดขาย «hex»
ตัดบัตรใบนี้ได้เลย ⟦5425 2334 3010 9903⟧ 11/28 หลังบัตร «digits:3»
CVC code: «digits:3»
รหัส CVV «digits:3» ค่ะ
apiVersion: v1⏎kind: Secret⏎type: Opaque⏎data:⏎  DATABASE: «base64»
    kind: Secret⏎    data:⏎      a: «alnum:40»
if (token != '«alnum:20»') throw new Error();
if "«plain»" != self.password:
while (pass !== "«weak»") ask();
if (Objects.equals(secret, "«plain»"))
if (getenv("API_KEY") == "«hex»")
if ("«plain»" == user->passwd)
curl -i --user admin:«weak» localhost:8080
curl --proxy-user 'bob:«plain»' -x proxy:3128 example.com
curl -X GET "https://example.com/v1?a=1&b=2" -H "accept: */*" -u "«alnum:24»:"
/usr/bin/curl -fsSL -u "ci-bot":«plain» https://example.com
apikey «hex»-us19
sid 00D«alnum:12»!AQ«alnum:40»_«alnum:53» expired?
FACEBOOK=«digits:16»|«alnum:27»
rtmp://live.twitch.tv/app/live_«digits:9»_«alnum:30»
sonar.login = «sha»
-Dsonar.login='«sha»' \
release { buildConfigField "String", "MAP_API_KEY", "\"«alnum:32»\"" }
vault operator unseal -migrate «base64»
VAULT_TOKEN is s.«alnum:24»
vault auth «uuid»
psexec -s \\srv -u dom\adm -p «password» cmd.exe
runas /user:admin cmd, then type «password» at the password prompt
var e = new DirectoryEntry("WinNT://" + host, user, "«plain»");
net use \\srv\c$ /u:admin «plain»
INSERT INTO users VALUES (1, 'ann', '$2y$12$«alnum:53»');
ann:{SHA}«alnum:27»=
The pushover token is «alnum:12», try that.
My token is «digits:9».
Token is «hex:12»
X-JFrog-Art-Api => "«alnum:30»"
The guest password is ⟦Lemon3 Tree4 Sky⟧ today.
Password is ⟦four happy otters swim⟧
รหัสบัตร ATM ออมสิน «digits:6» กดมาสามพันพอ
รหัสเซฟที่ร้านคือ «digits:8» ครับ
รหัสที่ได้รับทางข้อความ «digits:6» ค่ะ
PIN บัตรเดบิตใบใหม่ตั้งไว้ «digits:6»
รหัสเข้าประตูคอนโด «digits:4»* นะ
รหัสยืนยันตัวตน «digits:6» หมดอายุใน 5 นาที
ใช้รหัส «digits:4» เปิดประตูหลังร้านได้เลย
ถ้าลืมรหัสประตู ใช้ «digits:4» นะ
รหัสแอปธนาคารของพ่อ (กรุงไทย) «digits:6»
ไอดีร้าน mali_shop รหัส «weak» ลองเข้าดู
ยูส: mali รหัส: ⟦Somtam2024⟧
เมลร้าน shop@example.com ส่วนรหัส «weak»
ชื่อบัญชี mali⏎รหัส «digits:8»
Facebook: mali.shop รหัส «weak»
ผู้ใช้ admin, รหัส ⟦admin1234⟧
เอาโทเคนอันนี้ไปใช้แทนอันเก่าได้เลยนะครับ «sha»
คีย์อันนี้ใช้ได้ถึงสิ้นเดือน «hex»
คีย์ใหม่มาแล้วจ้า เอาไปใส่ใน .env ได้เลย «hex»
นี่ API key นะ ใช้ยิงได้วันละ 1,000 ครั้ง «hex»
เลขบัตร ⟦5425233430109903⟧ หมด 12/27 ซีวีวี «digits:3»
cvv:«digits:3»
apiVersion: v1⏎kind: Secret⏎metadata:⏎  name: a⏎  labels:⏎    app: b⏎data:⏎  one: «alnum:32»⏎  two: «alnum:11»=
data:⏎  sendgrid: «base64»⏎kind: Secret
if ('«plain»' != $password) die();
if (secret == "«plain»") {
if (authToken.equals("«alnum:16»")) {
"«alnum:24»" == apiKey
curl -L --user   "svc:«plain»" -o out.zip $URL
curl -d '{"a":1}' -u «hex»: https://example.com
MC=«hex»-us2
<sessionId>00D«alnum:12»!AQ«alnum:80»</sessionId>
app token 2«digits:14»|«alnum:27»
key live_«digits:10»_«alnum:30»
gradle sonar -Psonar.login=«sha»
buildConfigField("String", "TOKEN", '"«hex»"')
$ vault operator unseal⏎Unseal Key (will be hidden): «base64»
vault operator unseal -tls-skip-verify «hex:66»
psexec \\10 -u a -p "«plain»" -d calc
new DirectoryEntry("LDAP://dc=example,dc=com", "EX\\svc", "«password»");
password_digest: "$2a$12$«alnum:53»"
The backup token is «hex:10».
The deploy token for staging is «digits:16», keep it safe.
Token for the gem server is «hex:8»:«hex:8»
.header("X-JFrog-Art-Api", "«alnum:30»")
The password is ⟦Green5 Lamp8 River31⟧, don't share it
Wifi password: ⟦Cat4 Dog7 Owl22⟧
The door password is ⟦open sesame 2024⟧.
`;

export const HARMLESS = lines`
export declare function scrypt(password: KDFInput, salt: KDFInput, opts: ScryptOpts2): Uint8Array;
pub fn verify(password: &[u8], hash: &Blake2Hash, p: Params64) -> Result<()>
hashPassword(password: string, options?: Argon2idOptions): Promise<Buffer>
static bool Check(string password, Rfc2898DeriveBytes kdf)
async login(⏎  password: Secret32,⏎  opts: V2Options⏎)
Create [API credentials](https://console.example.com/apis/v2/credentials?project=Demo1):
[Forgot your password](/account/reset#Step2):
[password]: https://example.com/Docs/V2#password
exports.Pkcs12Password = exports.Sha512Password = void 0;
LegacyV1Password: LegacyV1Password,
this.mysql41Password = mysql41Password;
config.password = md5Password;
password = user2Password
(?P<user>[^:]+):(?P<passwd>[^@]{1,64})@
(?<secret>[A-Z2-7]{16})<br>
(?'password'[^;]+)
# token = HMAC-SHA256(secret, nonce)
key = Argon2id-v13(password, salt)
secret: ECDH-P256-SHA256
passphrase -> PBKDF2-SHA1(4096)
"passport-local": "1.0.0", "zxcvbn-password": "4.4", "is-password": "*"
password-hash = "0.5.0"
rpassword = "7.3"
"secret": "README.md#secret"
kdf.scrypt("password", "somesalt12", 16384)
hashlib.pbkdf2_hmac('sha256', b'password', b'salt1234', 100000)
Argon2.Hash("password", "saltsalt99")
git@example.test's password: ⏎Permission denied, please try again.
Password for 'https://ann2@github.com':⏎remote: Invalid username
Enter PEM pass phrase:⏎Verifying - Enter PEM pass phrase:
(ann@build01.test) Password:⏎(ann@build01.test) Password:
New password:⏎Retype new password:⏎passwd: password updated successfully
encryptedData:⏎  password: AQ‹b64:400›
Author: Ann <ann@Anns-MBP.attlocal.net>
From: Ann <ann@anns-air.local>
user.email=ann@Anns-MacBook-Pro.local
verb unlock done using /home/Dev/.npm/_locks/staging-‹hex:16›.lock for /home/Dev/x
unlock ~/Library/Caches/x-‹hex:16›.lock
พรุ่งนี้พาสาวไปกินข้าว #Dinner2026!
พาสปอร์ตเลข AA1234567 หมดอายุ
ซื้อบัตรพาส Disney2026! มาแล้ว
แม่พาส่งโรงเรียน #Back2School
โหลดแอปแล้วใส่รหัส 2026 รับส่วนลด
รหัสแอปเวอร์ชัน 2026
รหัสมือถือรุ่นใหม่ 2201 น่าสนใจ
รหัสบัตรเติมเงินมี 14 หลัก โทร 1678
OTP หมดอายุใน 1800 วินาที
The OTP timeout is 3000.
The PIN feature was added in 2019.
The pin count is 1024.
The access code review is 2025.
The password is managed centrally.
The new password is effective immediately.
The admin password is randomized.
My password is terrible.
The wifi password is written on the fridge.
The password is sixteen random bytes.
The root password is locked.
The token is 1234567890.
The last token is v2beta1x.
function unlock(password: Uint8Array, kdf: Scrypt32Opts): void
def check(self, password: bytes, policy: Level2Policy) -> None:
bool verify(const std::string& password, Sha3Context* ctx);
(password: string, cfg: Bcrypt2Config) => void
Set up [SMTP credentials](https://docs.example.com/ses/latest/smtp-credentials.html#Get2):
[client secret](https://portal.example.com/#blade/Apps2/secret): copy it
exports.CleartextV2Password = CleartextV2Password;
Auth41Password = require('./Auth41Password');
var Sha256Password = auth.Sha256Password;
^(?P<scheme>\w+)://(?P<password>.+?)@(?P<host>[a-z0-9.]+)$
// secret = SHA256-HMAC(key, msg)
mac = AES128-CMAC(secret, data)
token = PBKDF2_HMAC_SHA512(pw, salt)
"password-validator": "5.3.0", "bcrypt-password": "0.1.x"
"pgpass": "^1.0.5",
"password": "api.md#Password"
pbkdf2('password', 'salt5678', 4096)
scryptSync("secret", "s4ltV4lue", 64)
Enter passphrase for /home/ci/.ssh/id_rsa:⏎Identity added: /home/ci/.ssh/id_rsa (ci@build7)
admin@shop.example.org's password:⏎Last login: Mon Jan 5 10:00:01 2026
Password:⏎deploy2@app-01's password:
encryptedData:⏎  secret-key: AgA‹b64:420›=
Reviewed-by: Lee <lee@Lees-MacBook.local>
commit ‹sha›⏎Author: bo <bo@bos-imac.home>⏎Date: Mon
verb unlock done using C:\Users\dev\AppData\Roaming\npm-cache\_locks\staging-‹hex:16›.lock
พาสองหนุ่มไปทะเล #Summer2026
อยากพาสมุดไปซ่อม #FixIt99
รหัสนักศึกษา 6401234 ใช้เข้าแอปได้
ค่าธรรมเนียมบัตร ATM ปีละ 1200 รหัสไม่ต้องเปลี่ยน
โอนเข้าธนาคารกสิกร รหัสธนาคาร 0040
รหัสข้อผิดพลาด 5003 ตอนเข้าแอป
แอปขึ้นรหัส 5003 แล้วเด้งออก
รหัสตู้คอนเทนเนอร์ 4482913
คีย์ซ้ำในฐานข้อมูล ‹hex›
รีวิว PR เรื่องโทเคนให้หน่อย ‹sha›
The password is reset nightly.
My password is way too long.
The token is JWT-based.
export function stretch(password: Input, salt: Input, params: Argon2Params): Uint8Array
fn hash(password: &[u8], cfg: &Scrypt2Cfg) -> Vec<u8>
def kdf(password: bytes, algo: SHA3_256) -> bytes:
Find your [API key](https://dash.example.com/v2/Settings#api-key):
[Change the password](https://example.com/a/B2?x=1#password): then retry
exports.AuthenticationMD5Password = AuthenticationMD5Password;
exports.Crc32Secret = Crc32Secret;
r'(?P<user>[^:]*):(?P<password>[^@]*)@(?P<host>\S+)'
// dk = PBKDF2-HMAC-SHA1(Password, Salt, c, dkLen)
key := Argon2id(passphrase, salt, 3, 65536)
"node_modules/pgpass": { "version": "1.0.5" }
"owasp-password-strength-test": "1.3.0", "xkcd-password": "2.0.0"
pbkdf2Async('password', 'salt9876', { c: 2 })
Enter passphrase for key 'id_ed25519':⏎root@db2.shop.test's password:
Sealed with kubeseal:⏎  password: AgD‹b64:680›
Author: Jo <jo@Jos-MacBook-Pro-2.local>
silly unlock done using /Users/jo/.npm/_locks/lodash-‹hex:16›.lock
เสาร์นี้พาสองสาวไปสวนสัตว์ #ZooDay2026
รหัสพัสดุ 48291300 ส่งถึงหน้าประตูแล้ว
รหัสวิชา 2301107 ลงทะเบียนในแอป
ตู้ ATM สาขา 0412 เสีย
รหัสจองโต๊ะ 4821 ยืนยันแล้วค่ะ
`;
