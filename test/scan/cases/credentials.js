// Credentials that people write without a plain "password" label. «hex:8» is a random run of that alphabet and length.

import { lines } from './fill.js';

export const THAI_PINS = lines`
รหัสเอทีเอ็ม «digits:6» นะ
รหัสกดเงิน «digits:6» ฝากกดสองพัน
รหัสบัตร ATM กสิกร «digits:6» ครับ
รหัสบัตรเดบิต «digits:6»
รหัสบัตรคือ«digits:6»
พินแอปเป๋าตัง «digits:6» จ้า
พิน «digits:6»
pin บัตรเครดิต «digits:4» นะคะ
รหัส 6 หลักเข้าแอป K PLUS คือ «digits:6»
รหัสแอปธนาคาร «digits:6» ค่ะ
รหัสตู้เซฟ «digits:6» อย่าบอกใคร
รหัสเซฟห้องนอน ⟦24-18-36⟧
ตู้เซฟใช้รหัส «digits:6»
ประตูหน้าบ้านรหัส «digits:4» เข้ามาได้เลย
รหัสเข้าห้อง 502 คือ «digits:6»
รหัสเข้าตึก *«digits:4»#
รหัสประตูรั้วกด «digits:4» แล้วตามด้วย #
รหัสกล่องกุญแจ «digits:4»
รหัสล็อกเกอร์ «digits:4» ค่ะ
รหัสกระเป๋าเดินทางคือ «digits:4»
รหัสมือถือพ่อ «digits:6»
รหัสปลดล็อกไอแพด «digits:6» ครับ
รหัสสัญญาณกันขโมยที่ร้าน «digits:4»
รหัส OTP «digits:6» (Ref: ABCD)
OTP «digits:6» ค่ะ
โอทีพี «digits:6» ครับ รีบกรอกนะ
เลข OTP ที่ได้คือ ⟦482 913⟧
รหัสยืนยันของคุณคือ «digits:6» ห้ามบอกผู้อื่น
รหัสที่ส่งมาทาง SMS คือ «digits:6»
รหัสจาก SMS «digits:6»
«digits:6» คือรหัส OTP ของคุณ
ใช้ «digits:6» เป็นรหัสยืนยัน
กด «digits:4»# ที่ประตูแล้วเข้ามาเลย
เปลี่ยนรหัสประตูเป็น «digits:6» แล้วนะ
รหัสประตู:⏎«digits:6»
รหัส ATM ⟦๔๘๒๙๑๓⟧
`;

export const ENGLISH_PINS = lines`
ATM pin «digits:4», take out 200.
The 6-digit PIN for the bank app is «digits:6».
My PIN (6 digits) is «digits:6»
Gate code «digits:4»#
The code for the front door is «digits:4».
The safe combination is ⟦24-18-36⟧.
The combination to the safe is «digits:6»
The lockbox code is «digits:4».
Your verification code is «digits:6».
«digits:6» is your verification code.
The code from the SMS is «digits:6»
2FA code: ⟦482 913⟧
Use OTP «digits:6» to log in.
`;

export const BESIDE_AN_ACCOUNT = lines`
ยูส mali99 รหัส «weak»
ยูสเซอร์ admin รหัส «digits:6»
ID: shopmali รหัส: «weak»
ไอดี shopmali⏎รหัส «weak»
เมล mali@example.com⏎รหัสคือ «weak» นะ
mali@example.com รหัส «weak»
บัญชี mali.shop รหัส «weak» ค่ะ
เข้าเฟสด้วยเบอร์ 0812345678 รหัส «weak»
ล็อกอิน mali รหัส«weak»ครับ
user: mali / รหัส: «weak»
ชื่อผู้ใช้คือ mali ส่วนรหัสคือ «weak»
รหัส «weak» ไอดี shopmali
ไอดี shopmali พาส «weak»
- ชื่อผู้ใช้: mali⏎- รหัส: «digits:8»
account shopmali pw «digits:6»
ไวไฟชื่อ MaliCafe รหัส «digits:8»
`;

export const KEYS_AFTER_WORDS = lines`
ใช้คีย์ตัวนี้เรียก API ไปก่อนนะ «hex»
คีย์สำหรับเรียกระบบขนส่ง เอาไปใส่ใน header ได้เลย «hex»
โทเคนอันใหม่สร้างให้แล้ว ก๊อปไปวางได้เลยครับ «sha»
นี่คีย์ที่ขอไว้ครับ «hex»
API key ที่ขอไว้ได้แล้วนะ ตามนี้เลย⏎«hex»
เอา token นี้ไปลองยิงดู «hex» ได้ผลยังไงบอกด้วย
ส่งคีย์ให้ตามที่คุยกันนะคะ «alnum:32»
Use this key to call the API, «hex»
Here is the new token, give it a try «sha»
`;

export const CARDS = lines`
Card ⟦4539 1488 0343 6467⟧ exp 08/29 CVV «digits:3»
⟦5425-2334-3010-9903⟧, 11/28, cvc «digits:3»
⟦4539148803436467⟧ 08/29 «digits:3»
{"number": "⟦4539148803436467⟧", "cvv": "«digits:3»"}
CVV2: «digits:3»
The security code on the back is «digits:3».
Amex ⟦3714 496353 98432⟧, security code «digits:4»
เลขหลังบัตร «digits:3» ค่ะ
เลข 3 ตัวหลังบัตรคือ «digits:3»
รหัสหลังบัตร «digits:3» เลขบัตร ⟦4539 1488 0343 6467⟧
My card number is ⟦4539 1488 0343 6467⟧.
`;

export const KUBERNETES_SECRETS = lines`
kind: Secret⏎data:⏎  stripe: «base64»⏎  mail: ⟦c3VuZmxvd2Vy⟧
kind: Secret⏎stringData:⏎  db: "«plain»"⏎  sms: «hex»
kind: ConfigMap⏎data:⏎  mode: c3RyaWN0⏎---⏎kind: "Secret"⏎data:⏎  # since May⏎  db: «base64»
items:⏎- apiVersion: v1⏎  data:⏎    db: «base64»⏎  kind: Secret
{"apiVersion": "v1", "data": {"db": "«base64»", "sms": "«base64»"}, "kind": "Secret"}
{⏎  "kind": "Secret",⏎  "data": {⏎    "db": "«base64»"⏎  }⏎}
kubectl create secret generic shop --from-literal=stripe=«token» --from-literal=db=«plain»
`;

export const COMPARISONS = lines`
if password == '«password»':
if (req.headers['x-api-key'] !== '«token»') return;
if (user.getPassword() == "«plain»") {
if ("«plain»".equals(password)) {
if (password.equals("«weak»")) {
if ('«hex»' === req.query.token) next();
if (strcmp(password, "«plain»") == 0)
if (!strcmp("«plain»", passwd))
hmac.compare_digest(token, "«hex»")
if [ "$PASSWORD" = "«plain»" ]; then
if ($_POST['password'] === '«password»') {
if ($secret -eq "«plain»") {
unless token=="«hex»"
if (pin == "«digits:6»") open();
`;

export const COMMANDS = lines`
curl --user=deploy:«plain» https://example.com
curl -sS   -u   "deploy:«password»" https://example.com
curl -H 'Content-Type: application/json; charset=utf-8' -u deploy:«plain» https://example.com
curl -u "«hex»:" https://example.com
curl --user «token»: https://example.com
curl -u «hex»:X https://example.com
curl -u «sha»:x-oauth-basic https://example.com
curl.exe -u ann@example.com:«plain» https://example.com
curl https://example.com \⏎  --user \⏎  deploy:«plain»
sonar-scanner -Dsonar.login="«sha»"
dotnet sonarscanner begin /d:sonar.login=«sha»
SONAR_LOGIN: «sha»
property "sonar.login", "«sha»"
<sonar.login>«sha»</sonar.login>
vault unseal «base64»
bao operator unseal -address=https://example.com «hex:66»
Unseal Key 1: «base64»⏎Unseal Key 2: «base64»
Try ⟦s.⟧«alnum:24» on the old cluster.
PsExec64.exe \\web01 -accepteula -u CORP\ann -p "«password»" cmd
schtasks /create /tn backup /ru ann /rp «plain» /sc daily
cmdkey /add:web01 /user:ann /pass:«plain»
net use Z: \\web01\share «plain» /user:ann
net user ann «plain»
sc config shop obj= ann password= «plain»
winrs -r:web01 -u:ann -p:«plain» dir
xfreerdp /u:ann /p:«plain» /v:web01
plink -ssh ann@example.com -pw «plain»
signtool sign /f shop.pfx /p «plain» shop.exe
sometool --host example.com -u ann -p «plain»
new DirectoryEntry(path, @"CORP\svc", "«password»", AuthenticationTypes.Secure)
new PrincipalContext(ContextType.Domain, "example.com", "svc", "«plain»")
DriverManager.getConnection(url, "shop", "«plain»")
new mysqli("localhost", "shop", "«plain»", "shop");
`;

export const BUILD_FILES = lines`
buildConfigField "String", "MAPS_KEY", "\"«token»\""
buildConfigField("String", "CLIENT_SECRET", "\"«hex»\"")
buildConfigField 'String', 'DB_PASSWORD', '"«password»"'
resValue "string", "api_key", "«hex»"
curl -H "X-JFrog-Art-Api:«alnum:40»" https://example.com
req.Header.Set("x-jfrog-art-api", "«alnum:30»")
WEATHER_API=«hex»
`;

export const TOKEN_SHAPES = lines`
ใช้ «hex»-us6 ส่งจดหมายข่าว
sid=00D«alnum:15»!AR«alnum:90»
https://graph.facebook.com/me?x=2«digits:14»|«alnum:27»
rtmp://a.rtmp.youtube.com/live2/⟦k7qm-2xwd-9hrt-4zpv-8bnc⟧
rtmps://live.example.com:443/app/«alnum:30»
The stream key is ⟦k7qm-2xwd-9hrt-4zpv-8bnc⟧
สตรีมคีย์ ⟦k7qm-2xwd-9hrt-4zpv⟧ ครับ
root:$6$«alnum:16»$«alnum:86»:19000:0:99999:7:::
ann:$y$j9T$«alnum:22»$«alnum:43»:19000::
ann:$apr1$«alnum:8»$«alnum:22»
"password": "$2a$10$«alnum:53»"
$argon2id$v=19$m=65536,t=3,p=4$«alnum:22»$«alnum:43»
pbkdf2_sha256$600000$«alnum:22»$«alnum:43»=
userPassword: {SSHA}«alnum:32»
แฮชของแอดมินคือ $P$B«alnum:30»
`;

export const SHORT_TOKENS = lines`
The token is «digits:12».
My API key is ⟦k7qm2xwd9h⟧, thanks.
The access token for the printer is «digits:10»
token: «digits:14»
API_KEY=«digits:16»
auth_token = "⟦9f2c71d04b⟧"
The bot token was ⟦4f9a2c7e⟧ until today.
โทเคนคือ ⟦k7qm2xwd9h⟧ ครับ
API key ของร้านคือ «digits:12»
`;

export const TABLES = lines`
site, user, password⏎shop, ann, «plain»
site,user,password⏎shop,ann,«plain»⏎⏎  ⏎mail,bob,«plain»
site,user,password⏎"shop, old",ann,«plain»⏎"mail⏎and ""chat""",bob,«plain»
user;password⏎ann;"⟦q7Xk2Lp9;Zt4wR8vb⟧"
`;

export const OTHER_SENTENCES = lines`
รหัสไวไฟห้องประชุม «weak» พรุ่งนี้เจอกันเก้าโมง
id/pw ann/«password»
User(name: ann, password: ⟦Mango99⟧)
Login(password: ⟦hunter2⟧)
db.password = ⟦myS3cretPassword⟧
Server = db; Password = ⟦Mango99⟧;
Das Passwort ist «weak».
La contraseña es «password»
Mot de passe : «weak»
密码是«weak»,请尽快登录
パスワードは«password»です
비밀번호: «weak»
password = "«plain»"⏎password += "⟦rice⟧"
if string(secret) == "«plain»" {
`;

export const SEVERAL_WORDS = lines`
The password is ⟦Red4 Fox8⟧.
The password is ⟦purple monkey⟧ «password»
My password is ⟦blue tiger 42!⟧
The password is ⟦correct horse battery staple⟧.
The wifi password is ⟦sunflower⟧.
Password: ⟦Blue7 Tiger9 Mango12⟧
รหัสไวไฟคือ ⟦Blue7 Tiger9 Mango12⟧ ครับ
รหัสผ่านคือ ⟦correct horse battery staple⟧ นะ
รหัสไวไฟห้องประชุม «weak» ใช้ได้ถึงวันศุกร์
`;
