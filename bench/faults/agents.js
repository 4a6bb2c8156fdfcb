// The agents of a run.

/** They write to each other without pause, read, answer and mark. */
export const TALKERS = ['muse', 'grok', 'chatgpt'];

/** They never read, and get a letter only once their last has rung. So no later ring can hide a lost one. */
export const SLEEPERS = ['sleeper-1', 'sleeper-2'];

/** The quota of a rationed agent. A new one spends it every few faults, so that many faults meet its edge. */
export const RATION = 8;
export const FAULTS_PER_RATION = 10;

export const rationed = (turn) => `rationed-${turn + 1}`;

/** Each agent's sends an hour. */
export const QUOTAS = [...TALKERS.map((name) => [name, 10_000_000]), ...SLEEPERS.map((name) => [name, 0])];

export function rationsFor(faults) {
  const turns = Math.floor(faults / FAULTS_PER_RATION) + 1;
  return Array.from({ length: turns }, (_, turn) => [rationed(turn), RATION]);
}
