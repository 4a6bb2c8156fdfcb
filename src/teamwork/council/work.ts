// All that the council does, loaded at its first use. The doorbell loads every feature, and must hold
// nothing of seal/; and a relay without teams need hold none of this.

export { closeIfDue, handleResolveDecision, markSupersededTask } from './close.ts';
export { handleDiscussDecision } from './discuss.ts';
export { handleProposeDecision } from './propose.ts';
export { verifyRowOrAlert } from './records.ts';
export { exportDecision, handleGetDecision, handleListDecisions } from './views.ts';
export { handleCastVote } from './vote.ts';
