// The owner at the board without a browser, who presses the buttons that a page really has.

import { addTask } from '../../../src/teamwork/board/actions/create.ts';
import { BoardTransaction } from '../../../src/teamwork/board/store/transaction.ts';
import { signedIn, unescaped } from '../../support/console.js';
import { startBoard } from './board.js';

const attributesOf = (tag) =>
  Object.fromEntries(
    Array.from(tag.matchAll(/ (\w+)="([^"]*)"/g), ([, name, value]) => [name, unescaped(value)]),
  );

/** Gives what `startBoard` does, and the owner as `me`. */
export async function startAtBoard(options) {
  const board = await startBoard(options);
  const visitor = await signedIn(board.relay);
  /** Posts the form of the first button with these words: its hidden fields, and what is typed. */
  const press = (page, words, typed) => {
    for (const [form, opening] of page.html.matchAll(/(<form[^>]*>).*?<\/form>/gs)) {
      const buttons = [...form.matchAll(/(<button[^>]*>)(.*?)<\/button>/gs)];
      const pressed = buttons.find(([, , label]) => unescaped(label.replace(/<[^>]*>/g, '')) === words);
      if (!pressed) continue;
      const sent = [...(form.match(/<input type="hidden"[^>]*>/g) ?? []), pressed[1]].map(attributesOf);
      const fields = Object.fromEntries(
        sent.filter(({ name }) => name).map(({ name, value }) => [name, value]),
      );
      return visitor.post(attributesOf(opening).action, { ...fields, ...typed }, { from: page.url.pathname });
    }
    throw new Error(`No button says ${words}.`);
  };
  return { ...board, me: Object.assign(visitor, { press }) };
}

/** Stores tasks of muse's in one transaction. */
export function stored({ owner }, requests) {
  return owner.store.write(async (tx) => {
    const tasks = [];
    for (const request of requests) {
      const board = await BoardTransaction.begin(owner, tx);
      tasks.push(await addTask(board, { created_by: 'muse', ...request }));
      await board.finish();
    }
    return tasks;
  });
}
