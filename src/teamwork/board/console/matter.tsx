// What is put to the owner, with the ways to settle it: a question, a plan, or work to review.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, UserText } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import { ownerActionsFor } from '../actions/decide.ts';
import { REVIEW_REASON_TEXTS } from '../notifications.ts';
import type { Run, Task } from '../task.ts';
import { receiptView } from '../views/record.ts';
import { Choice, type Draft, Drop, Folded, Written } from './choices.tsx';
import { dotted, Output, Prose, TaskLink } from './parts.tsx';
import { ReceiptFacts } from './receipt.tsx';

interface Matter {
  task: Task;
  /** Where the page does not already say which task it is. */
  titled?: boolean;
  draft?: Draft;
}

type Asked = Matter & { question: NonNullable<Task['question']> };

/** By how the last run ended. */
const NO_RECEIPT: Partial<Record<NonNullable<Run['ended']>['as'], string>> = {
  released: 'its agent gave it back',
  failed: 'its last attempt failed',
  lapsed: 'its agent stopped renewing the lease',
  paused: 'it was paused',
  withdrawn: 'it was taken from its agent',
  over_budget: 'it was stopped at its budget',
};

/** A task that was put off with a receipt can still be accepted, though it no longer waits. */
export function isReviewable(task: Task): boolean {
  return ownerActionsFor(task).includes('accept');
}

export function Matter(matter: Matter): JSX.Element | null {
  const { question } = matter.task;
  if (question?.kind === 'question') return <Question {...matter} question={question} />;
  if (question) return <Plan {...matter} question={question} />;
  return isReviewable(matter.task) ? <Review {...matter} /> : null;
}

interface Card extends Matter {
  kind: string;
  agent?: string;
  since?: number;
  children: Child;
}

/** The revision is in its id, so a live page never puts new words above the old buttons, or the reverse. */
function Card({ task, titled, kind, agent, since, children }: Card): JSX.Element {
  return (
    <article id={`matter-${task.id}-${task.revision}`} class="card matter" tabindex={-1} data-row>
      <p class="notice warn gone">This no longer waits for you. It stays here because you were typing.</p>
      <header>
        <Badge tone={since === undefined ? 'calm' : 'warn'}>{kind}</Badge>
        <small>{dotted(agent && `from ${agent}`, since !== undefined && <Time at={since} />)}</small>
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

function Question({ question: { text, options, asked_by, since }, ...matter }: Asked): JSX.Element {
  const { task, draft } = matter;
  const answer = (
    <Written task={task} action="answer" label="Your answer" draft={draft}>
      Send the answer
    </Written>
  );
  return (
    <Card {...matter} kind="Question" agent={asked_by} since={since}>
      <Prose text={text} />
      {options ? (
        <div class="choices options">
          {options.map((option) => (
            <Choice task={task} action="answer" more={{ text: option }}>
              <UserText text={option} />
            </Choice>
          ))}
          <Folded title="Something else…" open={draft?.action === 'answer'}>
            {answer}
          </Folded>
        </div>
      ) : (
        answer
      )}
    </Card>
  );
}

function Plan({ question: { text, asked_by, since }, ...matter }: Asked): JSX.Element {
  const { task, draft } = matter;
  return (
    <Card {...matter} kind="Plan" agent={asked_by} since={since}>
      <Prose text={text} />
      <div class="choices">
        <Choice task={task} action="approve" look="primary">
          Approve the plan
        </Choice>
        <Folded title="Reject…" open={draft?.action === 'reject'}>
          <Written task={task} action="reject" label="What should change in the plan" draft={draft}>
            Reject the plan
          </Written>
        </Folded>
      </div>
    </Card>
  );
}

function Review(matter: Matter): JSX.Element {
  const { task, draft } = matter;
  const { run, review, step, last_failure } = task;
  const receipt = run && receiptView(run);
  return (
    <Card {...matter} kind={review ? 'Review' : 'Put off'} agent={run?.agent} since={review?.since}>
      {review && <p class="faint">It is here because {REVIEW_REASON_TEXTS[review.reason]}.</p>}
      {last_failure && <Failure {...last_failure} />}
      {receipt ? (
        <ReceiptFacts receipt={receipt} />
      ) : (
        <p>
          <b>There is no receipt:</b> {run?.ended ? NO_RECEIPT[run.ended.as] : 'nobody has started it'}.
          {!step && ' Accepting marks it done all the same.'}
        </p>
      )}
      {step && (
        <section class="step">
          <h3>Next step</h3>
          <Prose text={step.text} />
          <p>Accepting approves this step alone, for {step.agent} to do within 72 hours.</p>
        </section>
      )}
      <div class="choices">
        <Choice task={task} action="accept" look="primary">
          {step ? 'Accept and approve the step' : 'Accept'}
        </Choice>
        {step && (
          <Choice task={task} action="accept" more={{ without_step: 'true' }}>
            Accept without the step
          </Choice>
        )}
        <Folded title="Rework…" open={draft?.action === 'rework'}>
          <Written task={task} action="rework" label="What should change" draft={draft}>
            Send it back
          </Written>
        </Folded>
        {review && (
          <Choice task={task} action="later">
            Later
          </Choice>
        )}
        <Drop task={task} />
      </div>
    </Card>
  );
}

export function Failure({ reason, output }: NonNullable<Task['last_failure']>): JSX.Element {
  return (
    <Banner tone="warn">
      <b>Last failure:</b> <UserText text={reason} />
      <Output text={output} />
    </Banner>
  );
}
