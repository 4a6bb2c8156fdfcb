// Senders that retry by idempotency key until they have an answer, and readers that follow their boxes.
// It keeps what each of them was told, for invariants.js to compare with the database.

import { setTimeout as sleep } from 'node:timers/promises';
import { RATION, SLEEPERS, TALKERS } from './agents.js';
import { overMcp, overRest } from './clients.js';
import { plainDraft, talkersDraft } from './drafts.js';
import { SeededRandom } from './seeded-random.js';

const RETRY_MS = 20;
const RATIONED_AT_ONCE = 4;

export class Load {
  /** `{from, draft, refusable?}`, and in the end either `receipt` or `refused`. */
  sends = [];
  /** Those that have no answer yet. */
  unsettled = new Set();
  /** The ids of the letters that readers were shown, and of those whose marking was acknowledged. */
  listed = [];
  marked = [];
  /** Failures that no fault explains. */
  unexpectedErrors = [];
  acknowledged = 0;
  /** Attempts to send that ended with no answer, or with `unavailable`. */
  retries = 0;

  #deployment;
  #seed;
  #senders = [];
  #readers = [];
  #clients = [];
  #answerable = new Map();
  #writing = true;
  #reading = true;
  #abandoned = false;
  #marksHeld = false;
  #marking = 0;

  constructor(deployment, seed) {
    this.#deployment = deployment;
    this.#seed = seed;
  }

  async start() {
    this.#clients = await Promise.all(TALKERS.map((name) => overMcp(this.#connection(name))));
    for (const [index, name] of TALKERS.entries()) {
      const rest = overRest(this.#connection(name));
      this.#senders.push(this.#talk(name, 'mcp', this.#clients[index]), this.#talk(name, 'rest', rest));
      this.#readers.push(this.#read(name, rest));
    }
    this.#senders.push(...SLEEPERS.map((name) => this.#writeToSleeper(name)));
  }

  /** Has a rationed agent send on several connections at once, until each of them is refused. */
  exhaust(from) {
    const client = overRest(this.#connection(from));
    const spend = async (lane) => {
      const random = new SeededRandom(this.#seed, lane);
      // One connection alone could pass the quota, so there is no need to go on.
      for (let number = 0; number <= RATION; number++) {
        const draft = plainDraft(random, from, `${lane}/${number}`);
        if (!(await this.#send(client, { from, draft, refusable: 'quota_exceeded' }))) return;
      }
    };
    for (let lane = 0; lane < RATIONED_AT_ONCE; lane++) this.#senders.push(spend(`${from}/${lane}`));
  }

  /** While `work` runs, no reader marks. */
  async withoutMarks(work) {
    this.#marksHeld = true;
    await this.#deployment.until('the marks in flight', () => this.#marking === 0);
    await work();
    this.#marksHeld = false;
  }

  /** Lets every send that has begun get its answer, and then every reader reach the end of its box. */
  async finish() {
    this.#writing = false;
    await this.#ended('every send to be answered', this.#senders);
    this.#reading = false;
    await this.#ended('the readers to catch up', this.#readers);
  }

  async abandon() {
    this.#writing = this.#reading = false;
    this.#abandoned = true;
    await Promise.all(this.#clients.map((client) => client.close()));
  }

  async #talk(from, way, client) {
    const random = new SeededRandom(this.#seed, `${from}/${way}`);
    for (let number = 0; this.#writing; number++) {
      const letter = talkersDraft(random, from, `${from}/${way}/${number}`, this.#answerable.get(from));
      await this.#send(client, { from, ...letter });
      await sleep(random.between(0, 60));
    }
  }

  async #writeToSleeper(sleeper) {
    const [from, random] = [TALKERS[0], new SeededRandom(this.#seed, sleeper)];
    const client = overRest(this.#connection(from));
    for (let seq = 1; this.#writing; seq++) {
      const draft = { ...plainDraft(random, from, `${sleeper}/${seq}`), to: sleeper, cc: [] };
      await this.#send(client, { from, draft });
      do await sleep(random.between(5, 200));
      while (this.#writing && this.#deployment.bells.rungUpTo(sleeper) < seq);
    }
  }

  async #read(name, client) {
    const random = new SeededRandom(this.#seed, `${name}/reader`);
    const toMark = [];
    for (let after_seq = 0, more = true; more; ) {
      const last = !this.#reading;
      const list = () => client.listInbox({ after_seq, limit: 100, wait_seconds: last ? 0 : 1 });
      const { letters = [] } = await this.#retryUntilAnswered(list);
      for (const letter of letters) {
        after_seq = letter.seq;
        this.listed.push(letter.id);
        if (TALKERS.includes(letter.from)) this.#answerable.set(name, letter);
        if (random.chance(0.9)) toMark.push(letter.id);
      }
      if (toMark.length > 0 && !this.#marksHeld) await this.#mark(client, toMark.splice(0, 500));
      more = !last || letters.length > 0;
      await sleep(random.between(0, 200));
    }
  }

  async #mark(client, ids) {
    this.#marking++;
    const { marked } = await this.#retryUntilAnswered(() => client.markRead({ ids }));
    if (marked !== undefined) this.marked.push(...ids);
    this.#marking--;
  }

  /** Says whether the letter was acknowledged. */
  async #send(client, send) {
    this.sends.push(send);
    this.unsettled.add(send);
    const attempt = () => client.sendLetter(send.draft);
    const { refused, ...receipt } = await this.#retryUntilAnswered(
      attempt,
      send.refusable,
      () => this.retries++,
    );
    Object.assign(send, receipt.id ? { receipt } : { refused });
    this.unsettled.delete(send);
    if (send.receipt) this.acknowledged++;
    return send.receipt !== undefined;
  }

  /** The call's result, or `{refused}`. It is repeated for as long as its outcome is unknown. */
  async #retryUntilAnswered(call, refusable, onRetry) {
    while (!this.#abandoned) {
      try {
        return await call();
      } catch (error) {
        if (error.code !== 'unavailable') {
          if (!refusable || error.code !== refusable)
            this.unexpectedErrors.push(`${error.code}: ${error.message}`);
          return { refused: error.code };
        }
      }
      onRetry?.();
      // Retrying while `serve` starts would only slow it down.
      do await sleep(RETRY_MS);
      while (!this.#deployment.serve.info && !this.#abandoned);
    }
    return {};
  }

  #ended(what, tasks) {
    let ended = false;
    Promise.all(tasks).then(() => {
      ended = true;
    });
    return this.#deployment.until(what, () => ended);
  }

  #connection(name) {
    return { url: this.#deployment.url, key: this.#deployment.keys.get(name) };
  }
}
