// The card on which the owner decides on a task's question, plan or receipt.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Banner, UserText } from '../../../../console/components.tsx';
import { useLanguage, useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import { REVIEW_REASON_TEXTS } from '../../alert-messages.ts';
import type { ReviewReason, Task } from '../../task.ts';
import { canTransition } from '../../transitions.ts';
import { receiptView } from '../../views/record.ts';
import { CommandOutput, joinWithDots, Prose, TaskLink } from '../components.tsx';
import { messages as boardMessages } from '../messages.ts';
import { ActionButton, type ActionDraft, Disclosure, DropButton, TextActionForm } from './action-forms.tsx';
import { messages, NO_RECEIPT_REASONS } from './messages.ts';
import { ReceiptFacts } from './receipt.tsx';

interface PendingProps {
  task: Task;
  /** Show the task's title, on a page that lists several tasks. */
  titled?: boolean;
  /** Accepting it has its commit landed. */
  lands?: boolean;
  draft?: ActionDraft;
}

type QuestionProps = PendingProps & { question: NonNullable<Task['question']> };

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
  const t = useMessages(messages);
  return (
    <article id={`pending-${task.id}-${task.revision}`} class="card task-card" tabindex={-1} data-row>
      <p class="notice warn gone">{t.gone}</p>
      <header>
        <Badge tone={since === undefined ? 'calm' : 'warn'}>{kind}</Badge>
        <small>{joinWithDots(agent && t.from(agent), since !== undefined && <Time at={since} />)}</small>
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
  const t = useMessages(messages);
  const { task, draft } = props;
  const answer = (
    <TextActionForm task={task} action="answer" label={t.yourAnswer} draft={draft}>
      {t.sendAnswer}
    </TextActionForm>
  );
  return (
    <Card {...props} kind={t.question} agent={asked_by} since={since}>
      <Prose text={text} />
      {options ? (
        <div class="choices options">
          {options.map((option) => (
            <ActionButton task={task} event="answer" text={option}>
              <UserText text={option} />
            </ActionButton>
          ))}
          <Disclosure title={t.somethingElse} open={draft?.action === 'answer'}>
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
  const t = useMessages(messages);
  const { task, draft } = props;
  return (
    <Card {...props} kind={t.plan} agent={asked_by} since={since}>
      <Prose text={text} />
      <div class="choices">
        <ActionButton task={task} event="approve" variant="primary">
          {t.approvePlan}
        </ActionButton>
        <Disclosure title={t.reject} open={draft?.action === 'reject'}>
          <TextActionForm task={task} action="reject" label={t.planChanges} draft={draft}>
            {t.rejectPlan}
          </TextActionForm>
        </Disclosure>
      </div>
    </Card>
  );
}

/** With these, something went wrong, so Accept is not the main button. */
const FAILURES: ReviewReason[] = [
  'out_of_attempts',
  'approval_expired',
  'dropped_dependency',
  'superseded',
  'check_unknown',
  'not_checked_in_time',
  'merge_conflict',
];

function Review(props: PendingProps): JSX.Element {
  const t = useMessages(messages);
  const { task, draft, lands } = props;
  const language = useLanguage();
  const { run, review, step, last_failure } = task;
  const receipt = run && receiptView(run);
  const isSound =
    receipt && receipt.verification !== 'failed' && !FAILURES.some((reason) => reason === review?.reason);
  const mainIfSound = isSound ? 'primary' : undefined;
  const failedToLand = review?.reason === 'not_landed' || review?.reason === 'merge_conflict';
  const rework = (
    <Disclosure title={t.rework} open={draft?.action === 'rework'} primary={!isSound}>
      <TextActionForm task={task} action="rework" label={t.workChanges} draft={draft}>
        {t.sendBack}
      </TextActionForm>
    </Disclosure>
  );
  return (
    <Card {...props} kind={review ? t.review : t.putOff} agent={run?.agent} since={review?.since}>
      {review && <p class="faint">{boardMessages.because(REVIEW_REASON_TEXTS[review.reason])[language]}</p>}
      {last_failure && <LastFailure {...last_failure} />}
      {receipt ? (
        <ReceiptFacts receipt={receipt} />
      ) : (
        <p>
          <b>{t.noReceipt}</b> {run?.ended ? NO_RECEIPT_REASONS[run.ended.as]?.[language] : t.notStarted}
          {!step && canTransition(task, 'accept') && !lands && ` ${t.doneAllTheSame}`}
        </p>
      )}
      {task.open_subtasks > 0 && <p class="faint">{t.hasOpenSubtasks}</p>}
      {step && (
        <section class="step">
          <h3>{t.nextStep}</h3>
          <Prose text={step.text} />
          <p>{t.stepScope(step.agent)}</p>
        </section>
      )}
      {lands && <p class="faint">{failedToLand ? t.acceptLandsAgain : t.acceptLands}</p>}
      <div class="choices">
        {!isSound && rework}
        <ActionButton task={task} event="approve_step" variant={mainIfSound}>
          {t.acceptStep}
        </ActionButton>
        <ActionButton task={task} event="accept" variant={step ? undefined : mainIfSound}>
          {step ? t.acceptWithoutStep : t.accept}
        </ActionButton>
        {isSound && rework}
        <ActionButton task={task} event="later">
          {t.later}
        </ActionButton>
        <DropButton task={task} />
      </div>
    </Card>
  );
}

export function LastFailure({ reason, output }: NonNullable<Task['last_failure']>): JSX.Element {
  const t = useMessages(messages);
  return (
    <Banner tone="warn">
      <b>{t.lastFailure}</b> <UserText text={reason} />
      <CommandOutput text={output} />
    </Banner>
  );
}
