// All that the council does, loaded at its first use. The doorbell loads every feature, and must hold
// nothing of seal/; and a relay without teams need hold none of this.

export { closeIfDue, resolve } from './close.ts';
export { discuss } from './discuss.ts';
export { list } from './list.ts';
export { propose } from './propose.ts';
export { examine } from './records.ts';
export { exportDecision, show } from './show.ts';
export { markSupersededTask } from './supersede.ts';
export { vote } from './vote.ts';
