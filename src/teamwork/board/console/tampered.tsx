// Tasks that were changed in the database. Nothing of them is shown, and they can only be dropped.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading } from '../../../console/components.tsx';
import { Action } from '../../../console/forms.tsx';
import { Folded } from './choices.tsx';
import { taskPath } from './parts.tsx';

export function TamperedTask({ id }: { id: string }): JSX.Element {
  return (
    <>
      <Heading title="A withheld task" up={['/board', 'Board']} />
      <Banner tone="bad">
        This task was changed in the database, and not by the relay, so it is withheld. Find out who can write
        to the database, then run: <code>waxbell audit</code>
      </Banner>
      <Folded title="Drop…">
        <div class="written">
          <p>Its text is erased. Any task that depends on it comes to you for review.</p>
          <Action to={taskPath(id)} fields={{ action: 'drop' }} look="danger">
            Drop for good
          </Action>
        </div>
      </Folded>
    </>
  );
}

export function TamperedList({ ids }: { ids: string[] }): JSX.Element | null {
  if (ids.length === 0) return null;
  return (
    <Banner tone="bad">
      Changed in the database, and withheld:
      {ids.map((id) => (
        <>
          {' '}
          <a href={taskPath(id)}>{id}</a>
        </>
      ))}
    </Banner>
  );
}
