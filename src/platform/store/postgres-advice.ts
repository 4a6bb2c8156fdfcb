import { codeOf, reasonOf } from '../errors.ts';

/** What to do about a failure to connect to PostgreSQL. */
export function postgresAdvice(cause: unknown): string {
  const code = codeOf(cause) ?? '';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return "In database_url, use a host name that is in the server's certificate.";
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code))
    return "The server's certificate is checked, also with sslmode=require, and its CA is not known here. Add sslrootcert=/path/to/ca.pem to database_url.";
  if (code.startsWith('CERT_')) return "Renew the server's certificate, and check this machine's clock.";
  if (/\bSSL\b|no encryption/.test(reasonOf(cause))) return 'Check sslmode in database_url.';
  return 'Check database_url and that PostgreSQL is running.';
}
