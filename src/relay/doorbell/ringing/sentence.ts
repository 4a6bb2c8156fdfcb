/** All that a ring says, unless the owner gives a bell other words. */
export const RING_SENTENCE = 'You have new mail. Check your inbox.';
