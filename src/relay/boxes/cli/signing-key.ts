import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { rotateSigningKey } from '../signing-keys.ts';

export function define(signingKey: Command): void {
  signingKey
    .command('rotate')
    .description('Seal with a new key from now on. Earlier seals stay valid')
    .addHelpText('after', '\nJSON: {kid, replaces}')
    .action((_, command) =>
      withRelay(command, async (relay, terminal) => {
        const rotation = await rotateSigningKey(relay);
        terminal.show(rotation, `Letters are now sealed with the key ${rotation.kid}. Back up keys/ again.`);
      }),
    );
}
