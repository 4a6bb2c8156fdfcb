// Values of several words, lines or strings. What is in ⟦ ⟧ goes, and nothing else.

import { lines } from './fill.js';

export const WORDS = lines`
password: ⟦correct horse battery⟧
Password: ⟦correct horse battery staple⟧⏎Role: editor
PASSWORD=⟦a b c⟧
DB_PASSWORD=⟦my dog has fleas⟧
DB_PASSWORD=⟦lets go home 99⟧
user: ann⏎password: ⟦the quick Mango#2024 fox⟧⏎host: x
Password: ⟦Blue Tiger#42⟧
ENV DB_PASSWORD ⟦Mango#2024 sticky rice⟧
mysql --password=⟦Mango#2024\ sticky\ rice⟧ shop
{password: ⟦Mango#2024 sticky rice⟧, user: ann}
PASSWORD=⟦purple monkey dishwasher⟧⏎PORT=1
DB_PASSWORD=⟦Mango#2024 sticky rice⟧
DB_USER=ann⏎DB_PASSWORD=⟦Mango#2024 is my lunch⟧ # since May
export DB_PASSWORD=⟦Mango#2024 sticky rice⟧
  - DB_PASSWORD=⟦Mango#2024 sticky  rice⟧⏎  - DB_USER=ann
[client]⏎password = ⟦Mango#2024 in the rain⟧ ; since May⏎port = 3306
[client]⏎password = ⟦correct horse battery⟧
spring.datasource.password=⟦Mango#2024 sticky rice⟧⏎spring.datasource.url=x
db:⏎  password: ⟦Mango#2024, sticky rice⟧⏎  port: 1
db:⏎  password: ⟦Mango#2024 one two three four five six seven eight nine ten eleven twelve⟧
- name: DB_PASSWORD⏎  value: ⟦Mango#2024 sticky rice⟧
> password: ⟦Mango#2024 sticky rice⟧
- **Password:** ⟦Mango#2024 sticky rice⟧
Wi-Fi password: ⟦Mango#2024 sticky rice⟧. See you there.
รหัสผ่าน: ⟦Mango#2024 sticky rice⟧ ครับ
Server=db.example.com;Password=⟦Mango#2024 in the rain⟧;User Id=sa
Server=db.example.com;Password=⟦Mango#2024 sticky rice⟧
docker run -e "DB_PASSWORD=⟦Mango#2024 in the rain⟧" shop
| Password | ⟦Mango#2024 sticky rice⟧ | since May |
`;

export const LINES = lines`
password: |⏎  ⟦sunflower⟧
password:⏎  ⟦Mango#2024 sticky⏎  rice⟧⏎port: 1
password: |⏎  ⟦Mango#2024⏎  sticky rice⟧⏎port: 1
db:⏎  password: >-⏎    ⟦correct horse⏎    battery staple⟧⏎  port: 1
- password: |2 # since May⏎    ⟦Mango#2024 sticky⏎⏎    rice: yes⟧⏎  port: 1
api_key: >⏎  ⟦q7Xk2Lp9Zt4wR8vb⏎  mango⟧⏎⏎That is all.
db:⏎  password: ⟦Mango#2024 sticky⏎    rice for two⟧⏎  port: 1
[client]⏎password = ⟦Mango#2024⏎  sticky rice⟧⏎port = 3306
db.password=⟦Mango#2024\⏎    sticky\⏎    rice⟧⏎db.port=1
db.password=⟦Mango#2024 \⏎    sticky rice⟧⏎db.port=1
db.password=⟦Man\⏎  go#2024⟧
mysql -u root -p⟦Mango#20\⏎24rice⟧ shop
PASSWORD="⟦Mango#2024\⏎sticky rice⟧"
PASSWORD="⟦Mango#2024⏎sticky rice⟧"⏎PORT=1
password: '⟦Mango#2024 sticky⏎  rice⟧'⏎port: 1
password = '''⏎⟦Mango#2024⏎sticky rice⟧⏎'''
password = """⟦Mango#2024⏎sticky rice⟧"""
const password = ´⟦Mango#2024⏎sticky rice⟧´;
password = <<EOT⏎⟦Mango#2024⏎sticky rice⟧⏎EOT⏎port = 1
<password>⏎  ⟦Mango#2024⏎  sticky rice⟧⏎</password>
`;

export const STRINGS = lines`
password = "⟦Mango#2024" + "sticky⟧";
password = "⟦abc" + "def⟧"
password = '⟦Ma' + "ngo#" + '2024⟧'
String password = "⟦Mango#2024"⏎    + "sticky" +⏎    "rice⟧";
password = "⟦Mango#2024" + year + "rice⟧"
$password = '⟦Mango#2024' . 'sticky'.'rice⟧';
password = "⟦Mango#2024".concat("rice⟧")
local password = "⟦Mango#2024" .. "rice⟧"
Password = "⟦Mango#2024" & _⏎  "rice⟧"
char *password = "⟦Mango#2024" "sticky" "rice⟧";
password = ("⟦Mango#2024"⏎            "rice⟧")
password = (⏎    "⟦Ma"⏎    "ngo#2024⟧"⏎)
password = "⟦Mango#2024" \⏎  "rice⟧"
PASSWORD='⟦Mango#2024'\''s'"rice⟧" npm start
ALTER USER ann WITH PASSWORD '⟦Mango#2024' || 'rice⟧';
smtp.login("ann", "⟦Mango#2024" + "rice⟧")
connect("postgres://ann:⟦Mango#20" + "24rice⟧@db.example.com/shop")
send("⟦gh" + "p_q7Xk2Lp9Zt4wR8vb" +⏎  "Nw2Rt5Hb9Jm4q7Xk2Lp9⟧")
`;

export const WHAT_FOLLOWS = lines`
Password: it is now ⟦Mango#2024⟧
Password: ⟦Mango#2024⟧ and the user is ann
Password: ⟦Mango#2024⟧, same as before
Password: ⟦Mango#2024⟧. Keep safe.
Password: ⟦Mango#2024⟧ - temporary
Password: ⟦Mango#2024⟧ Username: ann
Password: ⟦Mango#2024⟧⏎    Please change it.
DB_PASSWORD=⟦Mango#2024⟧ ครับ
I set DB_PASSWORD=⟦Mango#2024⟧ yesterday evening.
PORT=1⏎PGPASSWORD=⟦Mango#2024⟧ psql shop
DB_PASSWORD=⟦Mango#2024⟧ ./migrate up
DB_PASSWORD=⟦Mango#2024⟧ migrate up --all
DB_PASSWORD=⟦Mango#2024⟧ DB_USER=ann migrate
DB_PASSWORD=⟦Mango#2024⟧ \⏎  DB_USER=ann \⏎  npm start
DB_PASSWORD=⟦Mango#2024⟧ && echo done
docker run -e DB_PASSWORD=⟦Mango#2024⟧ \⏎  shop
deploy --password=⟦Mango#2024⟧\⏎  --force
deploy --password "⟦Mango#2024⟧" "my site"
psql "password=⟦Mango#2024⟧ user=ann"
{"password": "⟦Mango#2024⟧", "user": "ann"}
password = "⟦Mango#2024⟧"⏎"user name" = "ann"
The password is "⟦Mango#2024⟧". "Thanks," she said.
- password: ⟦Mango#2024⟧⏎  user: ann
password: |⏎  ⟦Mango#2024⟧⏎⏎Thanks for that.
`;

export const THE_REST_OF_A_SENTENCE = lines`
the password is ⟦Tr0ub4dor horse battery staple⟧
The password is ⟦Tr0ub4dor horse battery staple⟧. See you at noon.
The password is ⟦Tr0ub4dor in the rain⟧, so try it.
The password is ⟦Tr0ub4dor and the horse⟧ (all one line)
The password is ⟦Tr0ub4dor, horse, battery⟧.
The password is ⟦Tr0ub4dor! horse battery⟧
The password is ⟦Mango#2024!⟧ Please change it.
The password is ⟦my dog Rex#2024 barks⟧.
The password is ⟦Mango#2024⟧ and the user is ann.
The wifi password is ⟦Blue7 Tiger9 Mango12 so try it⟧
I reset the password to ⟦Tr0ub4dor horse battery⟧⏎Thanks
For the old machine in the back office the password is ⟦Tr0ub4dor horse⏎battery staple⟧. Sorry.
Log in as admin with ⟦Tr0ub4dor#1 horse battery⟧.
Use ⟦horse battery Tr0ub4dor#1⟧ as the password.
The password is ⟦482913 horse battery⟧.
The password is "⟦Mango#2024⟧" for now.
The password is ⟦Mango#2024 sticky notes are banned⟧.
password: ⟦Mango#2024 until Friday⟧
Password: ⟦Mango#2024 in the rain⟧⏎Role: editor
User: ann⏎Password: ⟦Mango#2024 valid one week⟧
Here is the password: ⟦Mango#2024 thanks⟧
DB_PASSWORD=⟦Mango#2024 is what I set⟧.
| Password | ⟦Mango#2024 in the rain⟧ | since May |
รหัสผ่านคือ ⟦Tr0ub4dor horse battery staple⟧ ครับ พรุ่งนี้เจอกัน
รหัสผ่านคือ ⟦Tr0ub4dor ม้า แบตเตอรี่ ลวดเย็บ⟧ นะคะ
รหัสผ่านคือ⟦Mango#2024มะม่วง⟧⏎พรุ่งนี้เจอกัน
รหัสผ่าน: ⟦Mango#2024 ข้าวเหนียว⟧ ถ้าเข้าไม่ได้บอกนะ
รหัสผ่านคือ ⟦แมวดำ2569 หางยาว⟧ ค่ะ
ไอดี shopmali รหัส ⟦somtam4821 poo plara⟧ ครับ
`;

export const NO_VALUE = lines`
password: still works fine
password: needs special chars
password: ask the owner
password: forgot mine sorry
Password: shared office folder
password:⏎  Must have one digit
  "db.password" = "＄{aws:PATH:PASSWORD}"⏎  "mode" = "incrementing"
Password: sent separately today
PASSWORD=your password here
PASSWORD=$PW migrate up
PASSWORD=see the vault
password = await read line
    check_password=lambda pw, tags=None: True
deploy --password "$PW" \⏎  shop-2024-v2
redis-cli -a <password> \⏎  DBSIZE
password: <DB_PASSWORD>⏎  http_sd_configs: <none>
password = first if second else third
password = "" + input + ""
url = "?password=" + password + "&user=" + user
print("Password: " + "*" * 8)
password = ("Enter the password")
password: |⏎  The password of the database.⏎  It must be long.
password: >⏎  {{ vault_password }}
token: |⏎  Issued when the user signs in
input("Password: ")⏎print("done")
`;

export const NAMED_BY_PURPOSE = lines`
รหัสไวไฟห้องประชุม ⟦mango2504⟧ ครับ
รหัสผ่านเครื่องคิดเงินหน้าร้านสาขาเชียงใหม่ ⟦otter4471⟧ นะคะ
รหัสผ่านอีเมลฝ่ายบัญชี⟦walnut77⟧ค่ะ
รหัส wifi ร้านกาแฟ ⟦coffee2569⟧
พาสเวิร์ด NAS ออฟฟิศ ⟦harbor8900⟧ ค่ะ
รหัสผ่าน Gmail ⟦falcon6814⟧ ครับ
รหัสผ่านของเราเตอร์ ⟦durian555⟧ ครับ
รหัสผ่านใหม่ ⟦marble2026⟧ นะ
รหัสไวไฟชั้น 2 ⟦pepper1234⟧ ค่ะ
รหัสไวไฟบ้าน ⟦0812345678⟧ ครับ
รหัสเปิดไฟล์คือ ⟦82986001⟧ ค่ะ
รหัสเปิดไฟล์ PDF คือ ⟦14032530⟧
รหัสสำหรับเปิดเอกสาร: ⟦cactus42⟧
รหัสที่ใช้เปิดสลิปเงินเดือนคือ ⟦250319⟧ ครับ
รหัสแตกไฟล์ ⟦thunder99⟧ ครับ
รหัสไฟล์ zip คือ ⟦violet2026⟧
รหัสเปิดเครื่องคือ ⟦482913⟧
รหัสล็อกหน้าจอคือ ⟦482913⟧
รหัสเราเตอร์คือ ⟦lantern88⟧
รหัสอีเมลคือ ⟦lantern88⟧ ค่ะ
The code to open the PDF is ⟦14032530⟧.
รหัสไวไฟห้องประชุม ⟦summer803⟧ ครับ ถ้าเข้าไม่ได้บอกนะ
รหัสไวไฟห้องประชุม ⟦durian472⟧ ลองต่อดูนะครับ
password เครื่องหน้าร้าน ⟦durian472⟧ ค่ะ
The wifi key is ⟦lantern842⟧.
The 2FA secret is ⟦JBSW Y3DP EHPK 3PXQ 7ZLM 2KD4⟧ for the shop.
Setup key: ⟦jbsw y3dp ehpk 3pxq 7zlm 2kd4 mnb5 qrst⟧ then scan
username admin privilege 15 secret 0 ⟦Mango#2024⟧
enable password 7 ⟦0822455D0A16⟧
`;

export const HANDED_OVER = lines`
ทางผู้ให้บริการให้ API key มาแล้ว ⟦SLIPU0RLKGW40BO2MN7Q⟧ ใช้ตรวจสลิปได้เลย
ได้โทเคนมาแล้วครับ ⟦9f2c71d04be85a36c1d97e40b2a8f563⟧
ขนส่งส่ง secret key มาให้แล้วค่ะ ⟦Zq8Kp3Vx7Nw2Rt5Hb9⟧
สร้าง access token ใหม่ให้แล้วนะครับ ⟦9f2c71d04be85a36c1d97e40b2a8f563⟧ ลองดู
ออก API key ให้เรียบร้อยแล้ว ⟦k7qm2xwd9hrt4zpv8bnc3fjy⟧
API key อยู่นี่ครับ ⟦9f2c71d04be85a36c1d97e40b2a8f563⟧
They sent the API key over, ⟦9f2c71d04be85a36c1d97e40b2a8f563⟧, so we can start.
I got the access token today (⟦SLIPU0RLKGW40BO2MN7Q⟧).
We were issued an API key this morning ⟦Zq8Kp3Vx7Nw2Rt5Hb9⟧ and it works.
`;
