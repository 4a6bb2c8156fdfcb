// Why a task is not moving, where no card of a decision says so.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner } from '../../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import { messages as boardMessages } from '../messages.ts';
import { type Tile, useSilentRun } from '../tiles.tsx';
import { ActionButton } from './action-forms.tsx';
import { messages } from './messages.ts';
import { isReviewable } from './pending-decision.tsx';

export function WaitBanner({ task, why }: Tile): JSX.Element | null {
  const t = useMessages(messages);
  const language = useLanguage();
  const silent = useSilentRun(task);
  if (silent)
    return (
      <Banner tone="bad">
        {boardMessages.lastHeard(silent.agent)[language]} <Time at={silent.last_contact_at} />
      </Banner>
    );
  if (task.status === 'paused')
    return (
      <Banner tone="warn">
        {t.isPaused}
        <div class="choices">
          <ActionButton task={task} event="resume" variant="primary">
            {t.resume}
          </ActionButton>
        </div>
      </Banner>
    );
  return why && !task.question && !isReviewable(task) ? <Banner tone="calm">{why[language]}</Banner> : null;
}
