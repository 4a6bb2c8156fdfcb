// Random numbers that a seed reproduces. Each name has a stream of its own, so no user's draws shift another's.

import { createHash } from 'node:crypto';

export class SeededRandom {
  #stream;
  #draws = 0;

  constructor(seed, name) {
    this.#stream = `${seed}/${name}`;
  }

  /** From 0 up to, and not including, 1. */
  fraction() {
    return (
      createHash('sha256')
        .update(`${this.#stream}/${this.#draws++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32
    );
  }

  /** A whole number, both ends included. */
  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  pickByWeight(items) {
    let left = this.fraction() * items.reduce((sum, { weight }) => sum + weight, 0);
    return items.find(({ weight }) => {
      left -= weight;
      return left < 0;
    });
  }

  shuffled(items) {
    const ranked = items.map((item) => ({ item, rank: this.fraction() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
