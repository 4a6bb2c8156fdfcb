import { lines } from './fill.js';

export const ADDRESSES = lines`
ssh root@⟦10.0.0.5⟧:22
⟦172.16.0.1⟧ up to ⟦172.31.255.254⟧.
⟦100.64.3.9⟧ and ⟦169.254.10.20⟧
⟦192.168.001.010⟧
The office subnet is ⟦10.20.4.0⟧/24, and the gateway ⟦10.20.4.1⟧.
inet ⟦192.168.4.27⟧/24 brd ⟦192.168.4.255⟧
⟦10.1.2.3⟧-⟦10.1.2.9⟧
Update the DNS record to ⟦10.2.0.4⟧.
We deployed version 2.1 to ⟦10.2.0.4⟧.
Name,Version,Host⏎Client,2.1,⟦10.4.0.4⟧
Name,Version⏎Client,2.1⏎⏎Name,Host⏎Client,⟦10.4.0.4⟧
Install it on ⟦10.2.0.4⟧ first.
The build server is ⟦10.2.0.4⟧.
Roll the release out to ⟦10.12.0.14⟧ tonight.
IP ⟦10.0.0.5⟧.443 > 8.8.8.8.53: Flags
_⟦10.0.0.5⟧_ and "hosts:\n⟦10.0.0.6⟧\n"
http%3A%2F%2F⟦10.0.0.5⟧%3A8080
\u001b[1m⟦10.0.0.5⟧\u001b[0m
⟦10[.]0[.]0[.]5⟧
⟦１９２．１６８．１．２０⟧
ไอพี⟦๑๙๒.๑๖๘.๑.๒๐⟧ครับ
⟦ip-10-0-3-17⟧ is not ready
⟦5.0.0.10.in-addr.arpa⟧
⟦::ffff:10.0.0.5⟧ and ⟦::ffff:a00:5⟧
http://[⟦FD00::1⟧]:8080/
inet6 addr:⟦fe80::1c2b:3ff:fe4d:5e6f⟧%eth0
⟦fd7a:115c:a1e0:ab12:4843:cd96:6258:b240⟧
https://⟦Build.LAN⟧:8443/job
ask ⟦printer.local⟧.
well...⟦nas.home.arpa⟧...maybe
⟦db.internal⟧(5432)
"up:\n⟦db.internal⟧\n"
_⟦db.internal⟧_
\\⟦files.corp⟧\share
⟦api.default.svc.cluster.local⟧ and ⟦orders.shop.svc⟧:8080
⟦gpu.tail4f2a1.ts.net⟧ and ⟦laptop.cat-crocodile.ts.net⟧
⟦vm-1.asia-southeast1-b.c.shop.internal⟧
⟦web.service.consul⟧
⟦Anns-MacBook-Pro.local⟧
ann@⟦raspberrypi.local⟧
The dashboard is at ⟦app.internal⟧ now.
It runs on ⟦storage.lan⟧, behind ⟦config.prod.internal⟧.
Files are on ⟦storage.internal⟧ and ⟦time.corp⟧ is the clock.
DB_HOST=⟦postgres.internal⟧
proxy_pass http://⟦backend.internal⟧;
getaddrinfo ENOTFOUND ⟦redis.internal⟧
Could not resolve host: ⟦git.corp⟧
เครื่อง⟦nas.local⟧ล่มครับ
*.⟦apps.internal⟧
⟦corp.example.com⟧ and ann@⟦Mail.CORP.example.com⟧
⟦nas.home⟧:5000
Open ⟦homeassistant.local⟧:8123
The wiki moved to ⟦wiki.intranet⟧.
⟦app.local⟧ is down
Is ⟦api.internal⟧ reachable?
Point it at ⟦auth.internal⟧ (the new one).
"host": "⟦cache.internal⟧"
hosts: [⟦web.lan⟧, ⟦db.lan⟧]
| ⟦db.internal⟧ | 5432 |
Reach the service at ⟦postgres.default.svc⟧
⟦ip-172-31-4-9.ap-southeast-1.compute.internal⟧
⟦myapp.internal⟧/health
⟦MacBook.local⟧
⟦DC01.CORP.LOCAL⟧
⟦router.localdomain⟧
⟦10-1-2-3.default.pod.cluster.local⟧
nameserver ⟦10.0.0.2⟧
The driver connects to ⟦10.4.2.17⟧
Patch ⟦10.4.2.17⟧ tonight.
ช่วยแพตช์ ⟦10.4.2.17⟧ ด้วย
Pushed the release to ⟦10.2.0.4⟧.
Move the build to ⟦10.2.0.4⟧.
Step 2: ping ⟦10.0.0.1⟧
The Oracle database is ⟦10.20.30.40⟧
Windows server ⟦10.20.30.40⟧ is down
Updated from ⟦10.1.44.201⟧ to ⟦10.1.44.202⟧.
IP:⟦10.0.0.5⟧,⟦10.0.0.6⟧
host=⟦192.168.1.10⟧&port=1
server_⟦10.0.0.5⟧.log
⟦10.0.0.5⟧.nip.io
⟦fd12:3456:789a:1::1⟧/64
ที่อยู่⟦fd12:3456::9⟧ครับ
ข้อมูลอยู่ที่ ⟦10.1.2.3⟧
`;

export const VALUES_OF_SETTINGS = lines`
uci set system.ntp.server=⟦clock.lan⟧
uci add_list system.ntp.server ⟦clock.lan⟧
git config --global http.proxy ⟦squid.internal⟧
npm config set registry ⟦packages.internal⟧
helm install shop ./chart --set ingress.host=⟦shop.internal⟧
ssh ⟦network.lan⟧ uci show
⟦nas.lan⟧: no route to host
⟦aws_gateway.shop.internal⟧ is down
`;
