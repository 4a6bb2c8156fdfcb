// Real git repositories in temporary folders, apart from this machine's git settings.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '../../support/home.js';

export const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export class Repository {
  /** With a first commit, if there are files for one. */
  static create(files, ...flags) {
    const repository = new Repository();
    repository.git('init', '--initial-branch=main', ...flags);
    if (files) repository.commit(files);
    return repository;
  }

  root = temporaryFolder();

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, name)), { recursive: true });
      writeFileSync(join(this.root, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    }
  }

  /** Gives the SHA. It is dated `at`, or else now. */
  commit(files, at) {
    this.write(files);
    this.git('add', '--all');
    const env = { ...ENV, GIT_COMMITTER_DATE: at && `@${Math.floor(at / 1000)} +0000` };
    execFileSync('git', ['commit', '--quiet', '--message=Change'], { cwd: this.root, env });
    return this.git('rev-parse', 'HEAD');
  }

  clone() {
    const clone = new Repository();
    clone.git('clone', this.root, '.');
    return clone;
  }
}
