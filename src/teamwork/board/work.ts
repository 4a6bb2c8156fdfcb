// All that the board does for its tools and its chore. It is loaded at first use, so a process or a relay
// that never uses the board holds none of it.

export { judge, keepCheck, takeCheck } from '../delegation/checking.ts';
export { claim } from '../delegation/claim.ts';
export { report } from '../delegation/sightings.ts';
export { ask, plan } from './ask.ts';
export { catchUp } from './board.ts';
export { complete } from './complete.ts';
export { create } from './create.ts';
export { boardState, myWork } from './overview.ts';
export { fail, progress, release } from './progress.ts';
export { taskRecord } from './record.ts';
export { search } from './search.ts';
export { start } from './start.ts';
export { register, unregister } from './workers.ts';
