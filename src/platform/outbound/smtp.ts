// One plain-text e-mail, through the server that the owner names.

import { once } from 'node:events';
import { connect } from 'node:net';
import { withAbort } from '../abort.ts';
import { SECOND } from '../clock.ts';
import { codeOf } from '../errors.ts';
import type { DeliveryOutcome } from '../retry.ts';
import { connectionFailure } from './request.ts';

export interface SmtpTarget {
  url: string;
  to: string[];
  from?: string;
}

/** For the whole conversation. Some servers delay their greeting on purpose. */
const TIMEOUT_MS = 30 * SECOND;

export async function sendEmail(
  { url, to, from }: SmtpTarget,
  subject: string,
  text: string,
  stopping?: AbortSignal,
): Promise<DeliveryOutcome> {
  const { createTransport } = await import('nodemailer');

  return withAbort(
    { signals: [stopping], timeoutMs: TIMEOUT_MS },
    async (signal): Promise<DeliveryOutcome> => {
      // nodemailer cannot abort a send, so it is given a socket that the signal closes.
      const connection = connect({ ...serverOf(url), signal }).on('error', () => {});
      try {
        await once(connection, 'connect');
        await createTransport({ url, connection }).sendMail({ from: from ?? to[0], to, subject, text });
        return { result: 'accepted' };
      } catch (error) {
        const { responseCode } = error as { responseCode?: number };
        if (!responseCode) return { result: 'failed', reason: connectionFailure(error, signal).reason };
        return {
          result: 'failed',
          reason: `SMTP ${responseCode}`,
          aboutThisMessage: codeOf(error) === 'EMESSAGE',
        };
      } finally {
        connection.destroy();
      }
    },
  );
}

function serverOf(url: string): { host: string; port: number } {
  const { hostname, port, protocol } = new URL(url);
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port) || (protocol === 'smtps:' ? 465 : 587),
  };
}
