// Compares what the agents were told with what the database has. Pure. Each check yields its problems.

/** `[{check, detail}]`, empty if every promise was kept. */
export function checkInvariants(evidence) {
  return Object.entries(CHECKS).flatMap(([check, problemsIn]) =>
    Array.from(problemsIn(evidence), (detail) => ({ check, detail })),
  );
}

export const CHECKS = {
  *'every acknowledged letter is there once, with its text'({ sends, letters }) {
    const stored = groups(letters, ({ subject }) => subject);
    for (const { from, draft, receipt } of sends.filter(({ receipt }) => receipt)) {
      const ids = new Map([receipt, ...(receipt.copies ?? [])].map(({ id, to }) => [to, id]));
      const promised = [draft.to, ...draft.cc].map((box) => `${ids.get(box)} in ${box}`).sort();
      const copies = stored.get(draft.subject) ?? [];
      const found = copies.map(({ id, box }) => `${id} in ${box}`).sort();
      if (String(found) !== String(promised))
        yield `${draft.subject}: promised ${promised.join(', ')}; found ${found.join(', ') || 'nothing'}`;

      const said = [from, draft.body, draft.in_reply_to, receipt.quiet === true];
      for (const { id, from, body, in_reply_to, quiet } of copies)
        if ([from, body, in_reply_to, quiet].some((field, index) => field !== said[index]))
          yield `${id} is not as it was sent`;
    }
  },

  *'no other letter is there'({ sends, letters }) {
    const bySubject = new Map(sends.map((send) => [send.draft.subject, send]));
    for (const { id, subject } of letters) {
      const send = bySubject.get(subject);
      if (!send) yield `${id} was never sent`;
      else if (send.refused) yield `${id} is there, though it was refused as ${send.refused}`;
    }
  },

  'every chain verifies': ({ damage }) => damage,

  /** An agent that has a small quota sends only for a moment, so all its letters fall in one hour. */
  *'no quota was passed, or spent on a send that failed'({ sends, letters, quotas }) {
    const used = sendsStored(letters);
    const refused = groups(
      sends.filter(({ refused }) => refused === 'quota_exceeded'),
      ({ from }) => from,
    );
    if (refused.size === 0) yield 'no send was refused for its quota, so none was put to the test';
    for (const [agent, quota] of quotas) {
      const count = used.get(agent) ?? 0;
      if (count > quota) yield `${agent} made ${count} sends on a quota of ${quota}`;
      if (count < quota && refused.has(agent)) yield `${agent} was refused after ${count} sends of ${quota}`;
    }
  },

  *'every unread letter has rung'({ letters, rungUpTo }) {
    for (const { id, box, seq, read, quiet } of letters)
      if (!read && !quiet && seq > rungUpTo(box)) yield `${id}, letter ${seq} in ${box}, has not`;
  },

  *'readers were shown each letter once, and their marks hold'({ letters, readers, listed, marked }) {
    const [shown, marks] = [groups(listed, (id) => id), new Set(marked)];
    for (const { id, box, read } of letters) {
      const times = shown.get(id)?.length ?? 0;
      shown.delete(id);
      if (readers.includes(box) && times !== 1) yield `${id} was listed ${times} times`;
      if (read !== marks.has(id)) yield read ? `${id} is read, unmarked` : `${id} was marked, and is unread`;
    }
    for (const id of shown.keys()) yield `${id} was listed, and is not there`;
  },

  *'counters, ledger and log agree with the letters'({ sends, letters, boxes, ledger, logged }) {
    const [received, sent] = [groups(letters, ({ box }) => box), groups(letters, ({ from }) => from)];
    for (const box of boxes) {
      const held = received.get(box.name) ?? [];
      const unread = held.filter(({ read }) => !read).length;
      const counted = { seq: held.length, unread, sent: sent.get(box.name)?.length ?? 0 };
      for (const [counter, count] of Object.entries(counted))
        if (box[counter] !== count) yield `${counter} of ${box.name} is ${box[counter]}, not ${count}`;
    }
    const entered = groups(ledger, (sender) => sender);
    for (const [sender, count] of sendsStored(letters)) {
      const entries = entered.get(sender)?.length ?? 0;
      if (entries !== count) yield `the ledger has ${entries} sends of ${sender}, not ${count}`;
    }
    const lines = groups(logged, (id) => id);
    for (const { id } of sends.flatMap(({ receipt }) => receipt ?? []))
      if (lines.get(id)?.length !== 1) yield `${id} is in the log ${lines.get(id)?.length ?? 0} times`;
  },

  'the relay came through by itself': ({ mishaps }) => mishaps,

  'no write of a send was overlooked': ({ overlooked }) => overlooked,
};

/** By sender. A letter and its copies are one send. */
function sendsStored(letters) {
  const bySender = Array.from(groups(letters, ({ from }) => from));
  return new Map(bySender.map(([from, own]) => [from, new Set(own.map(({ subject }) => subject)).size]));
}

function groups(items, keyOf) {
  const grouped = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!grouped.has(key)) grouped.set(key, []);
    grouped.get(key).push(item);
  }
  return grouped;
}
