// The last week's refusals: counted by kind, and one by one with a filter.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { EmptyState, Pager, Panel, Table } from '../../../console/components.tsx';
import { FilterForm, nonEmptyFields } from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import { DAY } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import type { LoggedRefusal } from '../refusal-log.ts';
import {
  groupRefusals,
  kindOf,
  type ListedRefusal,
  listRefusals,
  type RefusalFilter,
  type RefusalGroup,
} from '../refusal-queries.ts';
import { renderAccessPage } from './page.tsx';
import { MEANINGS, messages } from './refusal-messages.ts';

const PATH = '/access/refusals';
const PAGE_SIZE = 30;
const EARLIER_LEAKS_SHOWN = 5;
/** Any app can name any host, so there may be many. */
const NAMES_SHOWN = 10;

export function refusalRoutes({ store: { db }, clock }: Context): Hono {
  return new Hono().get('/', async (c) => {
    const t = translate(messages, c.var.language);
    const since = clock.now() - 7 * DAY;
    const groups = await groupRefusals(db, since);
    if (groups.length === 0) return renderAccessPage(c, 'Refusals', <EmptyState title={t.none} />);

    const { kind, agent, before } = c.req.query();
    const found = await listRefusals(db, since, { kind, agent, before }, PAGE_SIZE + 1);
    const last = found.length > PAGE_SIZE ? found[PAGE_SIZE - 1]?.id : undefined;
    // Leaks that a flood of other refusals has pushed off the first page.
    const leaks =
      last && !kind && !before
        ? await listRefusals(db, since, { kind: 'leak_detected', agent, before: last }, EARLIER_LEAKS_SHOWN)
        : [];
    return renderAccessPage(
      c,
      'Refusals',
      <>
        <Panel title={t.byKind} aside={t.period}>
          <GroupTable groups={groups} />
        </Panel>
        {leaks.length > 0 && (
          <Panel title={t.earlierLeaks}>
            <RefusalTable refusals={leaks} />
          </Panel>
        )}
        <Panel title={t.latest}>
          <Filters groups={groups} kind={kind} agent={agent} />
          <RefusalTable refusals={found.slice(0, PAGE_SIZE)} />
          <Pager
            newest={before && pathOf({ kind, agent })}
            older={last && pathOf({ kind, agent, before: last })}
          />
        </Panel>
      </>,
    );
  });
}

function pathOf(filter: RefusalFilter): string {
  return `${PATH}?${new URLSearchParams(nonEmptyFields({ ...filter }))}#refusals`;
}

function meaningOf(kind: string, [example]: LoggedRefusal[], language: Language): string {
  return (MEANINGS[kind] ?? (example?.step ? messages.appSignIn : messages.other))[language];
}

function nameOf({ agent, client }: LoggedRefusal, language: Language): string {
  return agent ?? (client ? messages.appAt(client) : messages.someApp)[language];
}

const distinct = (names: string[]) => [...new Set(names)].sort();

function GroupTable({ groups }: { groups: RefusalGroup[] }): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const rows = groups.map(({ kind, count, latest, examples }) => {
    const names = distinct(examples.map((each) => nameOf(each, language)));
    return {
      cells: [
        <>
          <a href={pathOf({ kind })}>{meaningOf(kind, examples, language)}</a>
          <small>{[kind, ...distinct(examples.flatMap(({ kinds = [] }) => kinds))].join(' · ')}</small>
        </>,
        count.toLocaleString('en'),
        names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ', …' : ''),
        <Time at={latest} />,
      ],
    };
  });
  return <Table columns={[t.kind, t.count, t.who, t.latest]} rows={rows} />;
}

function Filters({ groups, kind, agent }: RefusalFilter & { groups: RefusalGroup[] }): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  const agents = groups.flatMap(({ examples }) => examples.flatMap((each) => each.agent ?? []));
  return (
    <div id="refusals">
      <FilterForm to={`${PATH}#refusals`}>
        <select name="kind" aria-label={t.kind}>
          <option value="">{t.everyKind}</option>
          {groups.map((group) => (
            <option value={group.kind} selected={group.kind === kind}>
              {MEANINGS[group.kind]?.[language] ?? group.kind}
            </option>
          ))}
        </select>
        <select name="agent" aria-label={t.who}>
          <option value="">{t.everyone}</option>
          {distinct(agents).map((name) => (
            <option selected={name === agent}>{name}</option>
          ))}
        </select>
        <button type="submit">{t.filter}</button>
      </FilterForm>
    </div>
  );
}

function RefusalTable({ refusals }: { refusals: ListedRefusal[] }): JSX.Element {
  const [t, language] = [useMessages(messages), useLanguage()];
  if (refusals.length === 0) return <EmptyState title={t.noMatch} />;
  const rows = refusals.map((refusal) => {
    const { id, at, code, key_id, tool, kinds = [], step, reason, author_id } = refusal;
    const who = (
      <>
        {nameOf(refusal, language)}
        {author_id && <small>{t.writtenBy(author_id)}</small>}
        {key_id && <small>{key_id}</small>}
      </>
    );
    const why = (
      <>
        {meaningOf(kindOf(refusal), [refusal], language)}
        <small>{[code, ...kinds, ...(reason ? [reason] : [])].join(' · ')}</small>
      </>
    );
    return { id: `refusal-${id}`, cells: [who, why, tool ?? step, <Time at={at} exact />] };
  });
  return <Table columns={[t.who, t.why, t.call, t.when]} rows={rows} />;
}
