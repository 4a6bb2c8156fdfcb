// What the owner can do with a task: decide on its question, plan or receipt, or use the general controls.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, UserText } from '../../../../console/components.tsx';
import { HiddenFields } from '../../../../console/forms.tsx';
import { Time } from '../../../../console/time.tsx';
import { type OwnerAction, ownerActionsFor } from '../../actions/decide.ts';
import { REVIEW_REASON_TEXTS } from '../../alert-messages.ts';
import { isFinished, isHandedIn, type Run, type Task } from '../../task.ts';
import { canTransition } from '../../transitions.ts';
import { receiptView } from '../../views/record.ts';
import { CommandOutput, joinWithDots, Prose, SelectOptions, TaskLink, taskPath } from '../components.tsx';
import {
  ActionButton,
  type ActionDraft,
  actionFields,
  Disclosure,
  DropButton,
  TextActionForm,
} from './action-forms.tsx';
import { ReceiptFacts } from './receipt.tsx';

interface PendingProps {
  task: Task;
  /** Show the task's title, on a page that lists several tasks. */
  titled?: boolean;
  draft?: ActionDraft;
}

type QuestionProps = PendingProps & { question: NonNullable<Task['question']> };

/** Why there is no receipt, for each way in which the last run can have ended. */
const NO_RECEIPT_REASONS: Partial<Record<NonNullable<Run['ended']>['as'], string>> = {
  released: 'its agent gave it back',
  failed: 'its last attempt failed',
  lapsed: 'its agent stopped renewing the lease',
  paused: 'it was paused',
  withdrawn: 'it was taken from its agent',
  over_budget: 'it was stopped at its budget',
};

/** True in `review`, and also for a task in `later` that has a receipt, though the inbox does not list it. */
export function isReviewable(task: Task): boolean {
  return canTransition(task, 'rework');
}

export function PendingDecision(props: PendingProps): JSX.Element | null {
  const { question } = props.task;
  if (question?.kind === 'question') return <Question {...props} question={question} />;
  if (question) return <Plan {...props} question={question} />;
  return isReviewable(props.task) ? <Review {...props} /> : null;
}

interface CardProps extends PendingProps {
  kind: string;
  agent?: string;
  since?: number;
  children: Child;
}

/** The element's id includes the revision, so a live update replaces the text and the buttons together. */
function Card({ task, titled, kind, agent, since, children }: CardProps): JSX.Element {
  return (
    <article id={`pending-${task.id}-${task.revision}`} class="card task-card" tabindex={-1} data-row>
      <p class="notice warn gone">This no longer waits for you. It stays here because you were typing.</p>
      <header>
        <Badge tone={since === undefined ? 'calm' : 'warn'}>{kind}</Badge>
        <small>{joinWithDots(agent && `from ${agent}`, since !== undefined && <Time at={since} />)}</small>
        {titled && (
          <h2>
            <TaskLink task={task} />
          </h2>
        )}
      </header>
      {children}
    </article>
  );
}

function Question({ question: { text, options, asked_by, since }, ...props }: QuestionProps): JSX.Element {
  const { task, draft } = props;
  const answer = (
    <TextActionForm task={task} action="answer" label="Your answer" draft={draft}>
      Send the answer
    </TextActionForm>
  );
  return (
    <Card {...props} kind="Question" agent={asked_by} since={since}>
      <Prose text={text} />
      {options ? (
        <div class="choices options">
          {options.map((option) => (
            <ActionButton task={task} event="answer" text={option}>
              <UserText text={option} />
            </ActionButton>
          ))}
          <Disclosure title="Something else…" open={draft?.action === 'answer'}>
            {answer}
          </Disclosure>
        </div>
      ) : (
        answer
      )}
    </Card>
  );
}

function Plan({ question: { text, asked_by, since }, ...props }: QuestionProps): JSX.Element {
  const { task, draft } = props;
  return (
    <Card {...props} kind="Plan" agent={asked_by} since={since}>
      <Prose text={text} />
      <div class="choices">
        <ActionButton task={task} event="approve" variant="primary">
          Approve the plan
        </ActionButton>
        <Disclosure title="Reject…" open={draft?.action === 'reject'}>
          <TextActionForm task={task} action="reject" label="What should change in the plan" draft={draft}>
            Reject the plan
          </TextActionForm>
        </Disclosure>
      </div>
    </Card>
  );
}

function Review(props: PendingProps): JSX.Element {
  const { task, draft } = props;
  const { run, review, step, last_failure } = task;
  const receipt = run && receiptView(run);
  return (
    <Card {...props} kind={review ? 'Review' : 'Put off'} agent={run?.agent} since={review?.since}>
      {review && <p class="faint">It is here because {REVIEW_REASON_TEXTS[review.reason].en}.</p>}
      {last_failure && <LastFailure {...last_failure} />}
      {receipt ? (
        <ReceiptFacts receipt={receipt} />
      ) : (
        <p>
          <b>There is no receipt:</b>{' '}
          {run?.ended ? NO_RECEIPT_REASONS[run.ended.as] : 'nobody has started it'}.
          {!step && canTransition(task, 'accept') && ' Accepting marks it done all the same.'}
        </p>
      )}
      {task.open_subtasks > 0 && <p class="faint">It cannot be marked done while it has open subtasks.</p>}
      {step && (
        <section class="step">
          <h3>Next step</h3>
          <Prose text={step.text} />
          <p>Accepting approves this step alone, for {step.agent} to do within 72 hours.</p>
        </section>
      )}
      <div class="choices">
        <ActionButton task={task} event="approve_step" variant="primary">
          Accept and approve the step
        </ActionButton>
        <ActionButton task={task} event="accept" variant={step ? undefined : 'primary'}>
          {step ? 'Accept without the step' : 'Accept'}
        </ActionButton>
        <Disclosure title="Rework…" open={draft?.action === 'rework'}>
          <TextActionForm task={task} action="rework" label="What should change" draft={draft}>
            Send it back
          </TextActionForm>
        </Disclosure>
        <ActionButton task={task} event="later">
          Later
        </ActionButton>
        <DropButton task={task} />
      </div>
    </Card>
  );
}

export function LastFailure({ reason, output }: NonNullable<Task['last_failure']>): JSX.Element {
  return (
    <Banner tone="warn">
      <b>Last failure:</b> <UserText text={reason} />
      <CommandOutput text={output} />
    </Banner>
  );
}

const BUTTONS: [OwnerAction, label: string, effect: string][] = [
  ['resume', 'Resume', 'Its agent can go on.'],
  ['pause', 'Pause', 'Stops the work, and costs no attempt.'],
  ['reopen', 'Reopen', 'Ends any claim, and starts afresh.'],
  ['later', 'Later', 'Nobody can start it until you reopen it.'],
];

export function TaskControls({ task, agents }: { task: Task; agents: string[] }): JSX.Element | null {
  if (isFinished(task)) return null;
  // The review card already has Later and Drop buttons.
  const offered = ownerActionsFor(task).filter(
    (action) => !(isReviewable(task) && ['later', 'drop'].includes(action)),
  );
  return (
    <section id="controls" class="card padded" aria-label="Decisions">
      {offered.includes('assign') && (
        <form id="assign" method="post" action={taskPath(task.id)}>
          <HiddenFields fields={actionFields(task, 'assign')} />
          <button type="submit">Assign</button>
          <select name="assignee" aria-label="Assignee">
            <SelectOptions none="Anyone" of={agents} chosen={task.assignee} />
          </select>
        </form>
      )}
      {BUTTONS.filter(([action]) => offered.includes(action)).map(([action, label, effect]) => (
        <div id={`control-${action}`}>
          <ActionButton task={task} event={action}>
            {label}
          </ActionButton>
          <small>{effect}</small>
        </div>
      ))}
      {offered.includes('drop') && <DropButton task={task} />}
      {!isHandedIn(task) && <a href={`/board/new?parent=${task.id}`}>Add a subtask</a>}
    </section>
  );
}
