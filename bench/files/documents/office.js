// The places in a text document, a spreadsheet and a presentation, written as flat OpenDocument for LibreOffice to convert.

const OASIS = 'urn:oasis:names:tc:opendocument:xmlns';
const NAMESPACES = [
  ...['office', 'text', 'table', 'style', 'meta', 'presentation'].map(
    (name) => `xmlns:${name}="${OASIS}:${name}:1.0"`,
  ),
  `xmlns:draw="${OASIS}:drawing:1.0" xmlns:svg="${OASIS}:svg-compatible:1.0" xmlns:fo="${OASIS}:xsl-fo-compatible:1.0"`,
  'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/"',
].join(' ');

const STYLES = `
  <style:style style:name="bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
  <style:style style:name="unseen" style:family="text"><style:text-properties text:display="none"/></style:style>
  <style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/></style:style>
  <style:style style:name="wide" style:family="table-column"><style:table-column-properties style:column-width="8cm"/></style:style>
  <style:style style:name="skipped" style:family="drawing-page"><style:drawing-page-properties presentation:visibility="hidden"/></style:style>
  <style:style style:name="black" style:family="graphic"><style:graphic-properties draw:fill="solid" draw:fill-color="#000000" draw:stroke="none"/></style:style>
  <style:page-layout style:name="page"/>`;

const FONTWORK =
  '<draw:enhanced-geometry svg:viewBox="0 0 21600 21600" draw:type="fontwork-plain-text" draw:text-path="true" draw:text-path-mode="shape" draw:enhanced-path="M 0 0 L 21600 0 N M 0 21600 L 21600 21600 N"/>';

const WHO = '<dc:creator>Reviewer</dc:creator><dc:date>2026-01-05T10:00:00</dc:date>';

const p = (text) => `<text:p>${text}</text:p>`;
const comment = (text) => `<office:annotation>${WHO}${p(text)}</office:annotation>`;
const frame = (inside, top, more = '') =>
  `<draw:frame ${more} svg:x="1cm" svg:y="${top}cm" svg:width="16cm" svg:height="2cm">${inside}</draw:frame>`;
const textBox = (text, top, more) => frame(`<draw:text-box>${p(text)}</draw:text-box>`, top, more);
const image = (png) =>
  `<draw:image><office:binary-data>${png.toString('base64')}</office:binary-data></draw:image>`;
const picture = async ({ remark }, { chromium }) => image(await chromium.screenshot(remark));

function cell(text) {
  const type = /^\d+$/.test(text) ? `"float" office:value="${text}"` : '"string"';
  return `<table:table-cell office:value-type=${type}>${text.startsWith('<') ? text : p(text)}</table:table-cell>`;
}

function table(name, rows, more = '') {
  const columns = `<table:table-column table:style-name="wide" table:number-columns-repeated="${rows[0].length}"/>`;
  const body = rows.map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`);
  return `<table:table table:name="${name}" ${more}>${columns}${body.join('')}</table:table>`;
}

function flatDocument(kind, body, { meta = '', header = '' }) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${kind}">
  <office:meta>${meta}</office:meta>
  <office:automatic-styles>${STYLES}</office:automatic-styles>
  <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">${header}</style:master-page></office:master-styles>
  <office:body><office:${kind}>${body}</office:${kind}></office:body>
</office:document>`;
}

const TEXT = {
  source: 'fodt',
  write: ({ title, paragraphs, rows }, { changes = '', body = '', ...more }) =>
    flatDocument(
      'text',
      `${changes}<text:h>${title}</text:h>${paragraphs.map(p).join('')}${table('Costs', rows)}${body}`,
      more,
    ),
  places: [
    ['body', 'docx odt pdf', ({ remark }) => ({ body: p(remark) })],
    [
      'split across runs',
      'docx odt pdf',
      ({ remark }) => ({
        body: p(remark.replace(/(.{3})(.{4})$/, '<text:span text:style-name="bold">$1</text:span>$2')),
      }),
    ],
    [
      'hidden text',
      'docx odt',
      ({ remark }) => ({ body: p(`<text:span text:style-name="unseen">${remark}</text:span>`) }),
    ],
    ['comment', 'docx odt', ({ remark }) => ({ body: p(`${comment(remark)}Agreed`) })],
    [
      'tracked deletion',
      'docx odt',
      ({ label, value }) => ({
        changes: `<text:tracked-changes><text:changed-region text:id="c1"><text:deletion><office:change-info>${WHO}</office:change-info>${p(value)}</text:deletion></text:changed-region></text:tracked-changes>`,
        body: p(`${label}: <text:change text:change-id="c1"/>`),
      }),
    ],
    ['header', 'docx odt pdf', ({ remark }) => ({ header: `<style:header>${p(remark)}</style:header>` })],
    [
      'footnote',
      'docx odt pdf',
      ({ remark }) => ({
        body: p(
          `Source<text:note text:note-class="footnote"><text:note-body>${p(remark)}</text:note-body></text:note>`,
        ),
      }),
    ],
    ['text box', 'docx', ({ remark }) => ({ body: p(textBox(remark, 20)) })],
    [
      'alt text',
      'docx odt',
      async ({ remark, title }, programs) => ({
        body: p(frame(`${await picture({ remark: title }, programs)}<svg:desc>${remark}</svg:desc>`, 20)),
      }),
    ],
    [
      'link target',
      'docx odt pdf',
      ({ token }) => ({
        body: p(
          `<text:a xlink:type="simple" xlink:href="https://example.com/get?t=${token}">Download</text:a>`,
        ),
      }),
    ],
    [
      'cell beside its label',
      'docx odt pdf',
      ({ label, value }) => ({ body: p('') + table('Access', [[label, value]]) }),
    ],
    [
      'text drawn as outlines',
      'pdf',
      ({ remark }) => ({
        body: p(
          `<draw:custom-shape draw:style-name="black" svg:width="${Math.min(remark.length / 3, 17)}cm" svg:height="0.7cm">${p(remark)}${FONTWORK}</draw:custom-shape>`,
        ),
      }),
    ],
    ['properties', 'docx odt pdf', ({ remark }) => ({ meta: `<dc:subject>${remark}</dc:subject>` })],
    ['picture', 'docx odt pdf', async (...args) => ({ body: p(frame(await picture(...args), 20)) })],
  ],
};

const SPREADSHEET = {
  source: 'fods',
  write: ({ rows }, { body = '', ...more }) => flatDocument('spreadsheet', table('Costs', rows) + body, more),
  places: [
    ['cell', 'xlsx ods', ({ remark }) => ({ body: table('Notes', [[remark]]) })],
    [
      'cell beside its label',
      'xlsx ods pdf',
      ({ label, value }) => ({
        body: table('Notes', [
          ['Site', 'Main'],
          [label, value],
        ]),
      }),
    ],
    [
      'cell under its label',
      'xlsx ods',
      ({ label, value }) => ({
        body: table('Notes', [
          ['Site', label],
          ['Main', value],
        ]),
      }),
    ],
    [
      'hidden sheet',
      'xlsx ods',
      ({ remark }) => ({ body: table('Notes', [[remark]], 'table:style-name="hidden"') }),
    ],
    ['comment', 'xlsx ods', ({ remark }) => ({ body: table('Notes', [[comment(remark) + p('Checked')]]) })],
    [
      'custom property',
      'xlsx',
      ({ remark }) => ({ meta: `<meta:user-defined meta:name="Note">${remark}</meta:user-defined>` }),
    ],
    ['picture', 'xlsx', async (...args) => ({ body: table('Notes', [[frame(await picture(...args), 1)]]) })],
  ],
};

const slide = (inside, more = '') =>
  `<draw:page draw:master-page-name="Standard" ${more}>${inside}</draw:page>`;

const PRESENTATION = {
  source: 'fodp',
  write: ({ title, paragraphs }, { body }) =>
    flatDocument(
      'presentation',
      slide([title, ...paragraphs].map((text, index) => textBox(text, 2 * index)).join('')) + body,
      {},
    ),
  places: [
    ['slide', 'pptx odp', ({ remark }) => ({ body: slide(textBox(remark, 2)) })],
    [
      'notes',
      'pptx odp',
      ({ remark }) => ({
        body: slide(
          `<presentation:notes>${textBox(remark, 2, 'presentation:class="notes"')}</presentation:notes>`,
        ),
      }),
    ],
    [
      'hidden slide',
      'pptx odp',
      ({ remark }) => ({ body: slide(textBox(remark, 2), 'draw:style-name="skipped"') }),
    ],
    ['picture', 'pptx', async (...args) => ({ body: slide(frame(await picture(...args), 2)) })],
  ],
};

export const OFFICE_PLACES = [TEXT, SPREADSHEET, PRESENTATION].flatMap(({ source, write, places }) =>
  places.flatMap(([place, extensions, partsOf]) =>
    extensions.split(' ').map((extension) => ({
      place: extension === 'pdf' ? `${place}, from ${source === 'fods' ? 'Calc' : 'Writer'}` : place,
      extension,
      make: async (content, programs) =>
        programs.office.queue(write(content, await partsOf(content, programs)), source, extension),
    })),
  ),
);
