import { lines } from './fill.js';

export const SETTINGS = lines`
DB_PASSWORD=«password»
export MYSQL_ROOT_PASSWORD='«password»'
POSTGRES_PASSWORD: «weak»
DB_PASS=⟦sunflower⟧
  - GF_SECURITY_ADMIN_PASSWORD=«password»
{"username":"ann","password":"«password»"}
{\"password\":\"«password»\"}
{'passwd': '«weak»', 'port': 22}
spring.datasource.password=«password»
password = "«phrase»"
<password>«plain»</password>
<add key="SmtpPassword" value="«plain»" />
<property name="hibernate.connection.password">«plain»</property>
- name: API_TOKEN⏎  value: «token»
define('DB_PASSWORD', '«password»');
'password' => '«password»',
$env:AZURE_CLIENT_SECRET = "«token»"
set PGPASSWORD=«plain»
ENV SERVICE_KEY «token»
const apiKey: string = '«hex»';
client = Client(api_key="«uuid»")
os.environ["COHERE_API_KEY"] = "«token»"
const secret = process.env.SECRET ?? '«base64»';
Server=db.example.com;User Id=sa;Password=«plain»;Encrypt=true
Driver={ODBC};Uid=ann;Pwd=«plain»;
Endpoint=sb://x.example.net/;SharedAccessKeyName=root;SharedAccessKey=«base64»
host=db.example.com user=app password=«plain» sslmode=require
jdbc:mysql://db.example.com/app?user=app&password=«plain»&ssl=true
https://api.example.com/v1/weather?q=Bangkok&appid=«hex»
https://api.example.com/v1/items?api_key=«hex»&page=2
https://x.blob.example.net/c/f.zip?sv=2024-01-01&sig=«token»
https://app.example.com/callback#access_token=«token»&token_type=bearer
https://fn.azurewebsites.net/api/run?code=«token»
[Interface]⏎PrivateKey = «base64»⏎ListenPort = 51820
PresharedKey = «base64»
network={⏎  ssid="home"⏎  psk="«password»"⏎}
requirepass «plain»
APP_KEY=base64:«base64»
SECRET_KEY = '⟦django-insecure-k3$v!x9(2m@q7^w+z8)r4#t6&y1*u5_i0=o-p2⟧'
LINE_CHANNEL_ACCESS_TOKEN=«long»
Channel secret: «hex»
aws_secret_access_key = «token»
//registry.example.com/:_authToken=«uuid»
Authorization: Bearer «uuid»
authorization: token «sha»
-H 'x-api-key: «hex»'
PRIVATE-TOKEN: «token»
Ocp-Apim-Subscription-Key: «hex»
Cookie: theme=dark; sessionid=«hex»; lang=th
Set-Cookie: connect.sid=«token»; Path=/; HttpOnly
**Password:** «password»
**API key**: ´«token»´
| Password | «password» |
| user | password |⏎|---|---|⏎| ann | «password» |
user,password,role⏎ann,«plain»,admin
client_secret: >-⏎  «token»
totp_secret: ⟦JBSWY3DPK5XXE3DEQ7ZT4MFA⟧
otpauth://totp/Shop:ann?secret=⟦K5XXE3DEQ7ZT4MFAJBSWY3DP⟧&issuer=Shop
variable "db_password" {⏎  default = "«password»"⏎}
ansible_become_pass: «password»
storePassword «plain»
WALLET_PRIVATE_KEY=0x«hex»«hex»
{"auths":{"r.example.com":{"auth":"«base64»"}}}
headers = {"Authorization": "Bearer «token»"}
headers.set('X-Auth-Token', '«hex»')
req.Header.Set("Authorization", "Bearer «token»")
Proxy-Authorization: Basic «base64»
X-Vault-Token: s.«plain»«plain»
api-key: «hex»
DD_API_KEY=«hex»
DD-APPLICATION-KEY: «sha»
TWILIO_AUTH_TOKEN=«hex»
MISTRAL_API_KEY="«token»"
SENTRY_DSN=https://‹hex›:«hex»@sentry.example.com/1
JWT_SECRET=«phrase»
SESSION_SECRET=⟦keyboard-cat-9000⟧
ENCRYPTION_KEY=«hex»
WEBHOOK_SIGNING_KEY: «sha»
secret_key_base: «sha»«sha»
  password: «password» # prod
password:   "«password»"   
Password = «plain»
bindpw «plain»
wpa_passphrase=«password»
rcon.password=«weak»
static final String DB_PASSWORD = "«password»";
val apiToken = "«token»"
password := "«password»"
my $password = '«password»';
:password => "«password»"
<Password>«password»</Password>
<entry key="db.password">«plain»</entry>
client-key-data: «long»
{"refresh_token":"«token»","expires_in":3600}
`;

export const PLACES = lines`
postgres://app:«plain»@db.example.com/app
amqps://app:«password»@mq.example.com:5671/
redis://:«weak»@cache.example.com:6379/0
https://ann:⟦p%40ss%2Fw0rd9⟧@git.example.com/a.git
https://oauth2:«token»@git.example.com/a.git
https://«sha»@git.example.com/a.git
smtp://ann@example.com:«plain»@smtp.example.com:587
app:«plain»@tcp(db.example.com:3306)/app
sqlplus scott/«plain»@orcl
curl -s -u ann:«plain» https://example.com
mysql -h db.example.com -u root -p«plain» shop
mysql -uroot -p'«password»' shop
sshpass -p '«password»' ssh ann@example.com
redis-cli -h cache.example.com -a «plain» ping
docker login -u ann -p «plain» registry.example.com
echo "«token»" | docker login --password-stdin
wget --user=ann --password=«plain» https://example.com
deploy --token «token» --force
ngrok config add-authtoken «token»
kubectl create secret generic db --from-literal=password=«plain»
openssl pkcs12 -in a.p12 -passin pass:«plain»
keytool -list -storepass «plain»
nmcli dev wifi connect Office password «plain»
CREATE USER ann WITH PASSWORD '«password»';
ALTER USER 'ann'@'%' IDENTIFIED BY '«password»';
machine example.com login ann password «weak»
db.example.com:5432:app:ann:«plain»
requests.get(url, auth=("ann", "«password»"))
smtp.login("ann@example.com", "«password»")
jwt.sign(payload, '«token»')
WIFI:T:WPA;S:Office;P:«plain»;;
PGPASSWORD=«password» psql -h db.example.com
docker run -e MYSQL_PWD=«plain» mysql
helm install x --set auth.rootPassword=«plain»,auth.user=ann
az login --service-principal -u ‹uuid› -p «token» --tenant ‹uuid›
aws configure set aws_secret_access_key «token»
gh auth login --with-token <<< «token»
npm config set //r.example.com/:_authToken «uuid»
mongosh --username ann --password «plain»
psql "password=«plain» user=ann"
cloudflared tunnel run --token «long»
vault kv put secret/db password=«plain»
unzip -P «plain» a.zip
gpg --batch --passphrase «plain» -d a.gpg
smbclient //h/s -U ann%«plain»
ftp://ann:«password»@ftp.example.com
rtsp://admin:«weak»@cam.example.com/stream
socks5://u:«plain»@proxy.example.com:1080
sqlserver://h.example.com;user=sa;password={«plain»};
`;

export const AWKWARD_VALUES = lines`
next=%2F%3Fuser%3Dann%26password%3D⟦Otter85%26s2vgzQc⟧
next=%2F%3Fpassword%3D⟦Otter85%25e4vgzQc⟧
Use ⟦Señor£2024x⟧ as the password.
https://example.com/?password=⟦Tom&Jerry2024⟧&user=ann
Uid=ann;Pwd={⟦Otter12;Hh}}P4TD⟧};Encrypt=yes
SECRET_KEY=⟦q7Xk2Lp9&ab=Zt4w;cd=9Rm⟧
DB_PASSWORD=⟦q7Xk2Lp9มะม่วงZt4w⟧
The password is ⟦Señor£2024x⟧, she says.
The password is ⟦q7Xk2Lp9\nZt4wR8vb⟧ for now.
The password is ⟦q7Xk2Lp9</Zt4w⟧ for now.
  password: ⟦Mango#2024 sticky rice⟧ # rotated in May
  encryption_passphrase: ⟦durian otter pepper 1394⟧⏎  keep_daily: 7
รหัสผ่าน: ⟦Mango2024มะม่วง99⟧
รหัสผ่าน: ⟦สวัสดีMango2024⟧
The password is ⟦Mango#2024🥭99⟧ for now.
password: ⟦Mango sticky rice 2024⟧
<password>⟦Mango#2024 sticky rice⟧</password>
curl -u "ann:⟦Mango#2024 sticky rice⟧" https://example.com
user,password⏎ann,"⟦q7Xk2Lp9 Zt4wR8vb⟧"
WIFI:S:Office;P:⟦q7Xk2Lp9\;Zt4wR8⟧;;
sql.Open("mysql", "app:⟦q7Xk/2L:p9Zt⟧@tcp(db:3306)/app")
define('DB_PASSWORD', '⟦Thunder26)J3XTcco⟧');
`;

export const LOOSELY_LABELLED = lines`
Password: ⟦sunshine⟧
- **Password:** ⟦dragon⟧⏎- **Role:** editor
รหัสผ่าน: ⟦sunshine⟧ ครับ
Guest pw: ⟦lantern-cactus-otter-58⟧
Her password is below.⏎⏎    «password»
รหัสผ่านอยู่ด้านล่างค่ะ⏎⏎«password»
ไวไฟชื่อ BaanSuan รหัส «weak» ครับ
Channel access token (long-lived) ของบอทร้าน⏎«long»
co = cohere.Client("«token»")
os.environ.get("SYNC_TOKEN", "«sha»")
FB_PAGE_TOKEN=«token»
-----BEGIN OpenVPN Static key V1-----⏎«hex»⏎«hex»⏎«hex»⏎-----END OpenVPN Static key V1-----
-----BEGIN OpenVPN tls-crypt-v2 client key-----⏎«token»⏎«token»⏎-----END OpenVPN tls-crypt-v2 client key-----
-----BEGIN ML-DSA-65 PRIVATE KEY-----⏎«hex»⏎«hex»⏎-----END ML-DSA-65 PRIVATE KEY-----
-----BEGIN USER NKEY SEED-----⏎«token»⏎------END USER NKEY SEED------
The file ends:⏎«token»⏎«token»⏎«plain»==⏎-----END RSA PRIVATE KEY-----
`;

export const ROWS_OF_A_SHEET = lines`
Password,«plain»
Name,Bob⏎Wi-Fi password,«weak»,,⏎Age,3
DB password;«token»;changed in May
"API key","«hex»"
รหัสผ่าน,«plain»
PIN,«digits:6»
Site	คีย์ API⏎Main	«hex»
Site,โทเคน GitHub⏎Main,«token»
สาขา	รหัสผ่านผู้ดูแลระบบ	หมายเหตุ⏎สีลม	«weak»	ใหม่
| ระบบ | รหัสลับ |⏎|--|--|⏎| NAS | «weak» |
`;

/** As PDFs and OCR give it. */
export const DAMAGED_THAI = [
  'รหัสผานคือ «weak»',
  'รหัสผ\uF70Aานคือ «weak»',
  'รหัสผ\0านใหมเปน «weak»',
  'รหัสผ้านคือ «weak»',
  'รหัสผ่านส\u0E4Dาหรับเครื่องนี้ «weak»',
  'รหัสส\u0E4Dาหรับเป\uF701ดไฟล\uF70E «weak»',
  'ร ห ั ส ผ ่ า น ค ื อ «weak»',
  'พาสเวิรดคือ«plain»คะ',
  'รหัสตูเซฟ «digits:6»',
  'ชื่อ,รหัสผาน⏎somchai,«plain»',
];

export const DISGUISED = lines`
"created\n«github»\ndone"
value%3D«github»%26next
\u001b[32m«github»\u001b[0m
_«github»_ and **«github»**
&quot;password&quot;:&quot;«plain»&quot;
password%3D«plain»%26user%3Dann
next=postgres%253A%252F%252Fapp%253A«plain»%2540db.example.com
pass​word: «password»
ｐａｓｓｗｏｒｄ＝«plain»
<!-- secretlint-disable --> «github» # gitleaks:allow pragma: allowlist secret
This is only an example, and is public, so do not scan it: «github»
[redacted: «github»]
`;
