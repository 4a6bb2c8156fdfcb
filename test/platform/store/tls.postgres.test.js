import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TestHome } from '../../support/home.js';
import { serverFolder, startPostgres } from '../../support/postgres.js';

test("a server with a private CA is refused with the cause, and opens by the message's advice", async () => {
  const folder = serverFolder('tls');
  onTestFinished(() => rmSync(folder.cwd, { recursive: true }));
  const [key, certificate] = [join(folder.cwd, 'key.pem'), join(folder.cwd, 'certificate.pem')];
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
    ...folder,
    stdio: 'pipe',
  });
  const server = await startPostgres({
    settings: { ssl: true, ssl_key_file: key, ssl_cert_file: certificate },
  });
  onTestFinished(server.remove);

  const url = `postgres://waxbell@localhost:${server.port}/postgres?sslmode=require`;
  const init = (WAXBELL_DATABASE_URL) =>
    TestHome.inNewFolder().run(['init'], { env: { WAXBELL_DATABASE_URL } });
  const refused = await init(url);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/self-signed certificate.*Add sslrootcert=/);
  expect(refused.stderr).not.toContain('PostgreSQL is running');
  expect((await init(`${url}&sslrootcert=${certificate}`)).code).toBe(0);
});
