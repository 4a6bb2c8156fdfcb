// Writes the generated half of the pages in docs/reference/ from the declarations in dist/. The text above
// a page's marker is written by hand. With --check it writes nothing, and fails if a page is stale.

import { readFileSync, writeFileSync } from 'node:fs';
import { allDoctorCodes } from '../dist/app/doctor.js';
import { allServers, allSettings } from '../dist/app/features.js';
import { createProgram, loadCommand } from '../dist/app/program.js';
import { ERROR_MEANINGS, HTTP_STATUS } from '../dist/platform/errors.js';
import { toJsonSchema } from '../dist/platform/tools/tool.js';
import { APPS } from '../dist/relay/access/apps/apps.js';
import { printedSteps } from '../dist/relay/access/cli/printed-steps.js';

const MARKER = '<!-- The rest of this page is generated from the declarations in src/. Run: npm run docs -->';

const problems = [];
const tools = (await allServers()).flatMap(({ tools = [] }) => tools);

const code = (text) => `\`${text}\``;
const codes = (texts) => texts.map(code).join(', ');
const sentence = (text = '') => text.replace(/[^.]$/, '$&.');
const blocks = (...parts) => parts.flat().filter(Boolean).join('\n\n');
const fenced = (lines) => ['```', ...lines, '```'].join('\n');
const bullets = (items) => items.map((item) => `- ${item}`).join('\n');

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => `${cell}`.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}

function toolsPage() {
  const results = new Map();
  const argumentsSeen = new Set();
  const describeTool = ({ name, route, description, input, output }) => {
    const { properties = {}, required = [] } = toJsonSchema(input);
    const args = Object.entries(properties).map(([key, schema]) => ({
      label: code(required.includes(key) ? key : `${key}?`),
      details: describeArgument(schema),
    }));
    // An argument that an earlier tool has in the same words is only named.
    const isNew = ({ label, details }) => details && !argumentsSeen.has(label + details);
    const named = args.filter((each) => !isNew(each)).map(({ label }) => label);
    const described = args.filter(isNew).map(({ label, details }) => `${label}: ${details}`);
    for (const { label, details } of args) argumentsSeen.add(label + details);
    const shape = shapeOf(toJsonSchema(output), name, results);
    return blocks(
      `### ${name}`,
      `${code(`${route.method} ${route.path}`)}. ${description}`,
      bullets([...(named.length > 0 ? [named.join(', ')] : []), ...described]),
      `Result: ${code(shape)}`,
    );
  };
  return blocks(
    [...new Set(tools.map(({ toolset }) => toolset))].flatMap((toolset) => [
      `## Toolset ${code(toolset)}`,
      ...tools.filter((tool) => tool.toolset === toolset).map(describeTool),
    ]),
  );
}

function describeArgument(schema) {
  const { type, items, description = '' } = schema;
  const words = schema.enum ?? items?.enum;
  const facts = [
    type === 'boolean' && 'boolean',
    type === 'array' && (items?.properties ? `list of ${code(shapeOf(items))}` : 'list'),
    words && !words.every((word) => description.includes(word)) && codes(words),
    schema.maxItems && `at most ${schema.maxItems}`,
    schema.maxLength && !description.includes(schema.maxLength) && `${schema.maxLength} characters`,
    schema.maximum < 1e6 && `${schema.minimum ?? 0} to ${schema.maximum}`,
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
  ].filter(Boolean);
  return [description, sentence(facts.join(', ').replace(/^[a-z]/, (first) => first.toUpperCase()))]
    .filter(Boolean)
    .join(' ');
}

/** Such as `{id, copies?: [{id, to}]}`. A long shape that `seen` already has is given as <its first place>. */
function shapeOf(schema, place, seen = new Map()) {
  const { items, properties, required = [], anyOf, oneOf } = schema;
  const choices = anyOf ?? oneOf;
  if (choices) return choices.flatMap((each) => shapeOf(each, place, seen) || []).join(' or ');
  if (items) return shapeOf(items, place, seen).replace(/.+/, '[$&]');
  if (!properties) return '';

  const own = Object.keys(properties).map((key) => {
    const label = required.includes(key) ? key : `${key}?`;
    return { key, label, id: label + shapeOf(properties[key]) };
  });
  const ids = own.map(({ id }) => id);
  const contained = [...seen].filter(([earlier]) => earlier.every((id) => ids.includes(id)));
  const [same = [], first] = contained.sort(([a], [b]) => b.length - a.length)[0] ?? [];
  if (place && ids.length > 4 && ids.length > same.length) seen.set(ids, place);
  const fields = own
    .filter(({ id }) => !same.includes(id))
    .map(
      ({ key, label }) =>
        label + shapeOf(properties[key], place && `${place}.${key}`, seen).replace(/.+/, ': $&'),
    );
  if (first && fields.length === 0) return `<${first}>`;
  return `{${[...(first ? [`...<${first}>`] : []), ...fields].join(', ')}}`;
}

async function commandsPage() {
  const program = createProgram(process);
  const described = new Set();
  const groups = new Map();
  for (const command of program.commands) {
    await loadCommand(command);
    const heading = command.helpGroup().replace(/:$/, '');
    groups.set(heading, [...(groups.get(heading) ?? []), ...describeCommand(command, '', described)]);
  }
  return blocks([...groups].flatMap(([heading, items]) => [`## ${heading}`, bullets(items)]));
}

/** A flag that is in `described` has been explained for an earlier command, and is only named. */
function describeCommand(command, parent, described) {
  const name = `${parent}${command.name()}`;
  const subcommands = command.commands.flatMap((each) => describeCommand(each, `${name} `, described));
  // Commander has no public way to ask whether a command with subcommands also runs by itself.
  if (!command._actionHandler) return subcommands;

  const places = command.registeredArguments.map((each) => {
    const place = each.name().toUpperCase() + (each.variadic ? '...' : '');
    return each.required ? place : `[${place}]`;
  });
  const options = command.options.filter(({ long }) => long !== '--home' && long !== '--json');
  const tool = findTool(command, options);
  const isNew = ({ long, description }) => !described.has(`${long} ${description}`);
  const own = tool ? [] : options;
  const [fresh, known] = [own.filter(isNew), own.filter((option) => !isNew(option))];
  for (const { long, description } of fresh) described.add(`${long} ${description}`);

  let afterHelp = '';
  command.emit('afterHelp', { command, write: (text) => (afterHelp += text) });
  const summary = [
    `**${code([name, ...places].join(' '))}**:`,
    sentence(command.description()),
    tool?.title === command.description()
      ? `Calls ${toolLink(tool)}.`
      : tool && `Takes the arguments of ${toolLink(tool)}.`,
    known.length > 0 && `Takes ${codes(known.map(({ long }) => long))}.`,
    sentence(
      afterHelp
        .trim()
        .replace(/\s+/g, ' ')
        .replace(/\{.*\}/, code),
    ),
  ];
  const help = command.createHelp();
  const details = [
    ...command.registeredArguments
      .filter(({ description }) => description)
      .map((each) => `${code(each.name().toUpperCase())}: ${each.description}`),
    ...fresh.map((option) => `${code(option.flags)}: ${help.optionDescription(option)}`),
  ];
  return [[summary.filter(Boolean).join(' '), ...details].join('\n  - '), ...subcommands];
}

const toolLink = ({ name }) => `[${code(name)}](tools.md#${name})`;

/** The tool whose arguments are this command's flags. Several tools have the same few, so then the title must match too. */
function findTool(command, options) {
  const flags = options.map(({ long }) => long.slice(2).replaceAll('-', '_')).join();
  const same = tools.filter(({ input }) => Object.keys(input.shape).join() === flags);
  return (
    same.find(({ title }) => title === command.description()) ?? (options.length > 2 ? same[0] : undefined)
  );
}

async function settingsPage() {
  const headings = ['Setting', 'Default', 'Meaning'];
  const all = (await allSettings()).map(({ key, schema }) => ({ key, rows: settingRows(schema, key) }));
  const isSection = ({ rows }) => rows[0].path.includes('.');
  const format = ({ path, fallback, description, words, kinds }) => {
    if (!description && !path.endsWith('.kind')) problems.push(`The setting ${path} needs a .describe()`);
    const meaning = [description, words && `One of ${codes(words)}.`, kinds && `For ${codes(kinds)}.`];
    return [code(path), fallback === undefined ? '' : code(fallback), meaning.filter(Boolean).join(' ')];
  };
  const topLevel = all.filter((each) => !isSection(each)).flatMap(({ rows }) => rows);
  return blocks(
    '## Top level',
    table(headings, topLevel.map(format)),
    all.filter(isSection).flatMap(({ key, rows }) => [`## ${key}`, table(headings, rows.map(format))]),
  );
}

/** One row for each value that can be written under `path`. `outer` is what the wrappers around it have said. */
function settingRows(schema, path, outer = {}) {
  const { def } = schema;
  const row = { ...outer, description: outer.description ?? schema.description };
  const inner = (each, more) => settingRows(each, path, { ...row, ...more });
  switch (def.type) {
    case 'default':
      return inner(def.innerType, {
        fallback: typeof def.defaultValue === 'object' ? undefined : def.defaultValue,
      });
    case 'pipe':
      // Of a schema's two ends, the one that has keys or a list of words says more.
      return (
        [inner(def.in), inner(def.out)].find(([first]) => first.path !== path || first.words) ?? inner(def.in)
      );
    case 'array':
      return settingRows(def.element, `${path}[]`, row);
    case 'record':
      return settingRows(def.valueType, `${path}.NAME`, row);
    case 'object':
      return Object.entries(def.shape).flatMap(([key, each]) => settingRows(each, `${path}.${key}`));
    case 'union':
      return mergeKinds(def.options.map((each) => settingRows(each, path)));
    case 'enum':
    case 'literal':
      return [{ ...row, path, words: def.values ?? Object.values(def.entries) }];
    default:
      return def.innerType ? inner(def.innerType) : [{ ...row, path }];
  }
}

/** Lists each key of a union over `kind` once, with the kinds that take it unless all do. */
function mergeKinds(options) {
  const rows = options.flatMap(([kind, ...others]) =>
    [kind, ...others].map((row) => ({ ...row, kinds: kind.words })),
  );
  return [...new Set(rows.map(({ path }) => path))].map((path) => {
    const same = rows.filter((row) => row.path === path);
    const kinds = same.flatMap((row) => row.kinds);
    const row = same.find(({ description }) => description) ?? same[0];
    const words = path.endsWith('.kind') ? kinds : row.words;
    return { ...row, words, kinds: kinds.length < options.length ? kinds : undefined };
  });
}

function errorsPage() {
  const rows = Object.entries(HTTP_STATUS).map(([name, status]) => [
    code(name),
    status,
    ERROR_MEANINGS[name],
  ]);
  return table(['Code', 'HTTP', 'Meaning'], rows);
}

async function doctorPage() {
  const rows = Object.entries(await allDoctorCodes()).map(([name, [check, severity, meaning]]) => [
    code(name),
    check,
    severity,
    meaning,
  ]);
  return table(['Code', 'Check', 'Severity', 'Meaning'], rows);
}

function appsPage() {
  const rows = APPS.map(({ id, aliases, title, hosted, redirects }) => [
    `[${title}](#${title.toLowerCase().replace('.', '').replace(' ', '-')})`,
    codes([id, ...aliases]),
    hosted ? "its vendor's cloud" : 'your machine',
    codes(redirects) || 'none: it takes a static key',
  ]);
  // The last step of every app ends in the same instruction, which the page gives once.
  const [, ...instruction] = exampleSteps(undefined).at(-1).split('\n');
  const section = (app) => {
    const steps = exampleSteps(app);
    const last = sentence(steps.pop().split(':\n')[0]).replace('this standing', 'the standing');
    return [`## ${app?.title ?? 'Any other app'}`, [...steps, last].map(formatStep).join('\n')];
  };
  return blocks(
    table(['App', 'Names', 'Calls from', 'OAuth redirect'], rows),
    'Each app also gets this standing instruction, with the name of its agent:',
    fenced(instruction),
    [...APPS, undefined].flatMap(section),
  );
}

function exampleSteps(app) {
  return printedSteps(app, {
    agent: app?.id ?? 'my-agent',
    url: 'https://mail.example.com/mcp',
    code: app?.redirects.length === 0 ? undefined : 'ABCD-EFGH-JKMN',
    key: app && 'wxb_key_...',
  });
}

/** A step is a line of prose, and then any lines to paste. */
function formatStep(step, index) {
  const [prose, ...pasted] = step.split('\n');
  const text =
    pasted.length > 1 ? `\n${fenced(pasted).replace(/^/gm, '   ')}` : pasted.map((line) => ` ${code(line)}`);
  return `${index + 1}. ${prose}${text}`;
}

const PAGES = {
  apps: appsPage,
  tools: toolsPage,
  commands: commandsPage,
  settings: settingsPage,
  errors: errorsPage,
  doctor: doctorPage,
};

for (const [name, generate] of Object.entries(PAGES)) {
  const file = `docs/reference/${name}.md`;
  const before = readFileSync(file, 'utf8');
  const after = `${blocks(before.split(MARKER)[0].trimEnd(), MARKER, await generate())}\n`;
  if (!process.argv.includes('--check')) writeFileSync(file, after);
  else if (after !== before) problems.push(`${file} is stale. Run: npm run docs`);
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
