// The components that pages share. JSX escapes all that they are given.

import { type Child, createContext, type PropsWithChildren, useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { formatCommand, type Install } from '../platform/commands.ts';
import { useMessages } from './language.ts';
import { messages } from './messages.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'calm';

interface HeadingProps extends PropsWithChildren {
  title: Child;
  lead?: Child;
  /** A link to the parent page. */
  up?: [href: string, title: string];
}

/** The top of a page. Its children are the page's actions. */
export function Heading({ title, lead, up, children }: HeadingProps): JSX.Element {
  return (
    <header class="heading">
      {up && (
        <nav aria-label={useMessages(messages).up}>
          <a href={up[0]} aria-keyshortcuts="u">
            {up[1]}
          </a>
        </nav>
      )}
      <div class="titles">
        <h1>{title}</h1>
        {lead && <p>{lead}</p>}
      </div>
      {children && <div class="actions">{children}</div>}
    </header>
  );
}

interface TabsProps {
  label: string;
  current: string;
  tabs: [href: string, title: Child][];
}

export function Tabs({ label, current, tabs }: TabsProps): JSX.Element {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([href, title]) => (
        <a href={href} aria-current={href === current ? 'page' : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

interface PanelProps extends PropsWithChildren {
  title: Child;
  aside?: Child;
  actions?: Child;
}

export function Panel({ title, aside, actions, children }: PanelProps): JSX.Element {
  return (
    <section class="panel">
      <header>
        <h2>{title}</h2>
        {aside && <span class="faint">{aside}</span>}
        {actions}
      </header>
      {children}
    </section>
  );
}

export interface TableRow {
  /** Keeps the row in place, and its buttons in focus, across live updates. */
  id?: string;
  cells: Child[];
}

/** On a phone each row becomes a card, headed by its first cell. A column without a heading holds buttons. */
export function Table({ columns, rows }: { columns: string[]; rows: TableRow[] }): JSX.Element {
  return (
    <table class="card">
      <thead>
        <tr>{columns.map((column) => (column ? <th scope="col">{column}</th> : <td />))}</tr>
      </thead>
      <tbody>
        {rows.map(({ id, cells: [first, ...others] }) => (
          <tr id={id}>
            <th scope="row">{first}</th>
            {others.map((cell, index) => (
              <td data-label={columns[index + 1]}>
                <div>{cell}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Badge({ tone = 'calm', children }: PropsWithChildren & { tone?: Tone }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Banner({ tone, children }: PropsWithChildren & { tone: Tone }): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

/** Shown in place of an empty list: why it is empty, and how to add to it. */
export function EmptyState({ title, children }: PropsWithChildren & { title: string }): JSX.Element {
  return (
    <div class="empty">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** The app provides it. */
export const InstallContext = createContext<Install>({ program: 'waxbell' });

/** A command to copy, with `npx` and `--home` where this install needs them. One click selects all of it. */
export function ShellCommand({ children }: { children: string | string[] }): JSX.Element {
  const install = useContext(InstallContext);
  const command = [children]
    .flat()
    .join('')
    .replace(/^waxbell (.+)/, (_, words) => formatCommand(install, words));
  return <code class="command">{command}</code>;
}

/** A URL, code, key or passage to paste elsewhere, with a button that copies it. `about` tells screen readers which. */
export function CopyText({ text, about }: { text: string; about?: string }): JSX.Element {
  const t = useMessages(messages);
  return (
    <div class="copy">
      <code>{text}</code>
      <button type="button" data-copied={t.copied}>
        {t.copy}
        {about && <span class="unseen"> {about}</span>}
      </button>
    </div>
  );
}

/** Links under a list that is newest first. Leave out one that leads nowhere. */
export function Pager({ newest, older }: { newest?: string; older?: string }): JSX.Element | null {
  const t = useMessages(messages);
  if (!newest && !older) return null;
  return (
    <nav class="actions" aria-label={t.pages}>
      {newest && (
        <a class="button" href={newest}>
          {t.newest}
        </a>
      )}
      {older && (
        <a class="button" href={older} rel="next">
          {t.older}
        </a>
      )}
    </nav>
  );
}

/** One of the relay's own messages, in which a line may end with a command to run. */
export function MessageWithCommands({ text }: { text: string }): JSX.Element {
  return (
    <div class="advice">
      {text.split('\n').map((line) => {
        const [, words = line, command] = /^(.*?:) ((?:npx )?waxbell .*)$/.exec(line) ?? [];
        return (
          <p>
            {words} {command && <ShellCommand>{command}</ShellCommand>}
          </p>
        );
      })}
    </div>
  );
}

/** Text that someone else wrote. Its writing direction is isolated, and Thai is marked for fonts and screen readers. */
export function UserText({ text, children }: PropsWithChildren & { text: string }): JSX.Element {
  return <bdi lang={languageOf(text)}>{children ?? text}</bdi>;
}

export function languageOf(text: string): 'th' | undefined {
  return /\p{Script=Thai}/u.test(text) ? 'th' : undefined;
}

const HUES = 8;

/** A name's initial, always in the same colour. */
export function Avatar({ name }: { name: string }): JSX.Element {
  const hue = [...name].reduce((hash, character) => (hash * 29 + character.charCodeAt(0)) % 1009, 0) % HUES;
  const [initial] = name.replace(/^room:.*/s, '#');
  return (
    <span class={`avatar hue-${hue}`} data-name={name} aria-hidden="true">
      {initial}
    </span>
  );
}

/** An agent, with a line about it. */
export function AgentLabel({
  name,
  href,
  children,
}: PropsWithChildren & { name: string; href?: string }): JSX.Element {
  return (
    <div class="named">
      <Avatar name={name} />
      <div>
        {href ? <a href={href}>{name}</a> : name}
        {children && <small>{children}</small>}
      </div>
    </div>
  );
}
