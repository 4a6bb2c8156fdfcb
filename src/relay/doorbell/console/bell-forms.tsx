// The pages that add, edit and remove a bell.

import { type Context, Hono } from 'hono';
import type { Child } from 'hono/jsx';
import {
  ConfirmButton,
  Field,
  type FormFields,
  readForm,
  redirectWithFlash,
} from '../../../console/forms.tsx';
import type { Context as RelayContext } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import { formError } from '../../access/console/agent-form.tsx';
import { OPERATOR } from '../../access/names.ts';
import {
  EntryForm,
  formPageRenderer,
  KindForm,
  nextPage,
  typedFields,
} from '../../settings/console/entry-form.tsx';
import { formMessages } from '../../settings/console/messages.ts';
import { agentAndOperatorNames } from '../can-read.ts';
import { addBell, BELL_FIELDS, BELLS_PAGE, describeBells, editBell, removeBell } from '../edit.ts';
import { messages as editMessages } from '../edit-messages.ts';
import { BELL_KIND_WORDS, messages } from './messages.ts';

const [NEW, EDIT] = [`${BELLS_PAGE}/new`, `${BELLS_PAGE}/edit`];

const renderPage = formPageRenderer(BELLS_PAGE, messages.bells);

export function bellFormRoutes(relay: RelayContext): Hono {
  function findBell(id: string | undefined) {
    const bell = describeBells(relay).find((each) => each.id === id);
    if (!bell) throw new Refusal('not_found', editMessages.noSuchBell);
    return bell;
  }

  async function renderNew(c: Context, fields: FormFields, error?: Child): Promise<Response> {
    const { language } = c.var;
    const t = translate(messages, language);
    const { agent = '', kind = '' } = fields;
    const names = [...(await agentAndOperatorNames(relay.store.db))]
      .filter((name) => name !== OPERATOR)
      .sort();
    const [schemas, words, next] = [BELL_FIELDS.get(kind), BELL_KIND_WORDS[kind], nextPage(fields)];
    if (schemas && words && [...names, OPERATOR].includes(agent)) {
      const hidden = { agent, kind, next };
      const form = (
        <EntryForm
          to={NEW}
          hidden={hidden}
          schemas={schemas}
          fields={fields}
          urlHint={words.url}
          submit={t.add}
        />
      );
      return renderPage(c, t.add, `${agent} · ${words.name[language]}`, [error, form]);
    }
    return renderPage(c, t.add, undefined, [
      error,
      <KindForm to={NEW} hidden={{ next }} kinds={BELL_KIND_WORDS}>
        <Field id="agent" label={t.whom}>
          <select id="agent" name="agent">
            {[...names, OPERATOR].map((name) => (
              <option value={name} selected={name === agent}>
                {name === OPERATOR ? t.yourself : name}
              </option>
            ))}
          </select>
        </Field>
      </KindForm>,
      <p class="faint">{t.commandOnlyInFile}</p>,
    ]);
  }

  function renderEdit(c: Context, given: string | undefined, typed?: FormFields, error?: Child) {
    const t = translate({ ...messages, ...formMessages }, c.var.language);
    const { id, agent, kind, version, values, secrets } = findBell(given);
    const [schemas, words, hidden] = [BELL_FIELDS.get(kind), BELL_KIND_WORDS[kind], { bell: id, version }];
    return renderPage(c, `${t.bell} ${id}`, words?.name[c.var.language] ?? kind, [
      error,
      schemas ? (
        <EntryForm
          to={EDIT}
          hidden={hidden}
          schemas={schemas}
          fields={typed ?? values}
          stored={secrets}
          urlHint={words?.url}
          submit={t.save}
        />
      ) : (
        <p>{t.commandOnlyInFile}</p>
      ),
      <ConfirmButton
        to={`${BELLS_PAGE}/remove`}
        fields={hidden}
        question={t.removeQuestion(agent)}
        confirm={t.confirmRemove(id)}
      >
        {t.remove}
      </ConfirmButton>,
    ]);
  }

  return new Hono()
    .get('/new', (c) => {
      // A link must not fill in a URL for the owner.
      const { agent, kind, next } = c.req.query();
      return renderNew(c, { agent, kind, next });
    })
    .post('/new', async (c) => {
      const fields = await readForm(c);
      const { agent = '', kind = '' } = fields;
      try {
        const { bell } = await addBell(relay, agent, kind, typedFields(fields, BELL_FIELDS.get(kind)));
        return redirectWithFlash(c, messages.added(bell)[c.var.language], {
          to: nextPage(fields) ?? BELLS_PAGE,
        });
      } catch (error) {
        return renderNew(c, fields, formError(c, error));
      }
    })
    .get('/edit', (c) => renderEdit(c, c.req.query('bell')))
    .post('/edit', async (c) => {
      const fields = await readForm(c);
      const { id, kind } = findBell(fields.bell);
      try {
        const { changed } = await editBell(
          relay,
          id,
          typedFields(fields, BELL_FIELDS.get(kind)),
          fields.version,
        );
        const done = changed ? messages.saved(id) : formMessages.unchanged;
        return redirectWithFlash(c, done[c.var.language], { to: BELLS_PAGE });
      } catch (error) {
        return renderEdit(c, id, fields, formError(c, error));
      }
    })
    .post('/remove', async (c) => {
      const { bell, version } = await readForm(c);
      const { id, agent } = findBell(bell);
      await removeBell(relay, id, version);
      return redirectWithFlash(c, messages.removed(agent)[c.var.language], { to: BELLS_PAGE });
    });
}
