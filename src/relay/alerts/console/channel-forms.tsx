// The pages that add, edit and remove an alert channel.

import { type Context, Hono } from 'hono';
import type { Child } from 'hono/jsx';
import { ConfirmButton, type FormFields, readForm, redirectWithFlash } from '../../../console/forms.tsx';
import type { Context as RelayContext } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { type Message, translate } from '../../../platform/messages.ts';
import { formError } from '../../access/console/agent-form.tsx';
import {
  addChannel,
  CHANNEL_FIELDS,
  type ChangedChannel,
  describeChannels,
  editChannel,
  removeChannel,
} from '../../settings/channels.ts';
import {
  EntryForm,
  formPageRenderer,
  KindForm,
  nextPage,
  typedFields,
} from '../../settings/console/entry-form.tsx';
import { formMessages } from '../../settings/console/messages.ts';
import { messages as editMessages } from '../../settings/edit-messages.ts';
import { ALERTS_PAGE } from '../push.ts';
import { CHANNEL_KIND_WORDS, messages } from './messages.ts';

const [NEW, EDIT] = [`${ALERTS_PAGE}/new`, `${ALERTS_PAGE}/edit`];

const renderPage = formPageRenderer(ALERTS_PAGE, messages.alerts);

export function channelFormRoutes(relay: RelayContext): Hono {
  function findChannel(id: string | undefined) {
    const all = describeChannels(relay);
    const channel = all.find((each) => each.id === id);
    if (!channel)
      throw new Refusal('not_found', editMessages.noSuchChannel(all.map((each) => each.id).join(', ')));
    return channel;
  }

  function renderEdit(c: Context, given: string | undefined, typed?: FormFields, error?: Child) {
    const t = translate({ ...messages, ...formMessages }, c.var.language);
    const { id, kind, version, values, secrets } = findChannel(given);
    const [schemas, words, hidden] = [
      CHANNEL_FIELDS.get(kind) ?? {},
      CHANNEL_KIND_WORDS[kind],
      { channel: id, version },
    ];
    return renderPage(c, `${t.channel} ${id}`, words?.about[c.var.language], [
      error,
      <EntryForm
        to={EDIT}
        hidden={hidden}
        schemas={schemas}
        fields={typed ?? values}
        stored={secrets}
        urlHint={words?.url}
        submit={t.save}
      />,
      <ConfirmButton
        to={`${ALERTS_PAGE}/remove`}
        fields={hidden}
        question={t.removeQuestion}
        confirm={t.confirmRemove(id)}
      >
        {t.remove}
      </ConfirmButton>,
    ]);
  }

  return new Hono()
    .get('/new', (c) => {
      // A link must not fill in a URL for the owner.
      const { kind, next } = c.req.query();
      return renderNew(c, { kind, next });
    })
    .post('/new', async (c) => {
      const fields = await readForm(c);
      const { kind = '' } = fields;
      try {
        const { channel } = await addChannel(relay, kind, typedFields(fields, CHANNEL_FIELDS.get(kind)));
        return redirectWithFlash(c, messages.added(channel)[c.var.language], {
          to: nextPage(fields) ?? ALERTS_PAGE,
        });
      } catch (error) {
        return renderNew(c, fields, formError(c, error));
      }
    })
    .get('/edit', (c) => renderEdit(c, c.req.query('channel')))
    .post('/edit', async (c) => {
      const fields = await readForm(c);
      const { id, kind } = findChannel(fields.channel);
      try {
        const result = await editChannel(
          relay,
          id,
          typedFields(fields, CHANNEL_FIELDS.get(kind)),
          fields.version,
        );
        return redirectAfter(c, result.changed ? messages.saved(id) : formMessages.unchanged, result);
      } catch (error) {
        return renderEdit(c, id, fields, formError(c, error));
      }
    })
    .post('/remove', async (c) => {
      const { channel, version } = await readForm(c);
      const { id, kind } = findChannel(channel);
      return redirectAfter(c, messages.removed(kind), await removeChannel(relay, id, version));
    });
}

function renderNew(c: Context, fields: FormFields, error?: Child) {
  const { language } = c.var;
  const { kind = '' } = fields;
  const [title, next] = [messages.add[language], nextPage(fields)];
  const [schemas, words] = [CHANNEL_FIELDS.get(kind), CHANNEL_KIND_WORDS[kind]];
  if (!schemas || !words)
    return renderPage(c, title, undefined, [
      error,
      <KindForm to={NEW} hidden={{ next }} kinds={CHANNEL_KIND_WORDS} />,
    ]);
  return renderPage(c, title, words.name[language], [
    error,
    <EntryForm
      to={NEW}
      hidden={{ kind, next }}
      schemas={schemas}
      fields={fields}
      urlHint={words.url}
      submit={title}
    />,
  ]);
}

function redirectAfter(c: Context, done: Message, { notice }: ChangedChannel): Response {
  const lines = notice?.error ? [done, messages.notTold(notice.error)] : [done];
  return redirectWithFlash(c, lines.map((line) => line[c.var.language]).join('\n'), { to: ALERTS_PAGE });
}
