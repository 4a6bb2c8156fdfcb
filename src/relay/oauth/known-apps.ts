// Built-in origins and client metadata of the common apps.

import type { OAuthClient } from './clients.ts';

/** The sites of the hosted apps. Their servers may send these as `Origin`. */
export const KNOWN_ORIGINS = [
  'https://agent.meta.ai',
  'https://chatgpt.com',
  'https://claude.ai',
  'https://grok.com',
  'https://www.cursor.com',
];

/** Fallbacks for when an app's metadata document cannot be fetched: claude.ai answers some data centres with 403. */
export const KNOWN_CLIENTS: OAuthClient[] = [
  {
    client_id: 'https://chatgpt.com/oauth/client.json',
    client_name: 'ChatGPT',
    redirect_uris: ['https://chatgpt.com/connector_platform_oauth_redirect'],
  },
  {
    client_id: 'https://claude.ai/oauth/mcp-oauth-client-metadata',
    client_name: 'Claude',
    redirect_uris: ['https://claude.ai/api/mcp/auth_callback'],
  },
  {
    client_id: 'https://claude.ai/oauth/claude-code-client-metadata',
    client_name: 'Claude Code',
    redirect_uris: ['http://localhost/callback', 'http://127.0.0.1/callback'],
  },
];
