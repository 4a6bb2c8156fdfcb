import { randomBytes, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import {
  concat,
  docxOf,
  emfOf,
  emfText,
  fakePassword,
  numbers,
  officeFile,
  paragraph,
  relationships,
  run,
  scanHere,
  sheetOf,
  xlsxOf,
  zipOf,
} from './samples.js';

const HELLO = paragraph(run('Hello'));
const withPart = (path, data) => docxOf(HELLO, { [path]: data });
const tableOf = (rows) =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row.map((text) => `<w:tc>${paragraph(run(text))}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;
const compoundFile = (name) =>
  concat([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0, 0], Buffer.from(name, 'utf16le'));

function wmfOf(text) {
  const written = concat(text, text.length % 2 ? '\0' : '');
  const record = concat(
    numbers(4, 6 + written.length / 2),
    numbers(2, 0x521, text.length),
    written,
    numbers(2, 5, 5),
  );
  return concat(numbers(2, 1, 9, 0x300), Buffer.alloc(12), record, numbers(4, 3), numbers(2, 0));
}

test('a document reads in order, with its tables and comments, and as it stands after its tracked changes', async () => {
  const changed = paragraph(
    run('Due in '),
    '<w:del><w:r><w:delText>May</w:delText></w:r></w:del>',
    `<w:ins>${run('June')}</w:ins>`,
  );
  const docx = docxOf(
    paragraph(run('ราย'), run('งาน')) +
      tableOf([
        ['Item', 'Cost'],
        ['Tea', '40'],
      ]) +
      changed,
    {
      'word/_rels/document.xml.rels': relationships(['comments', 'comments.xml']),
      'word/comments.xml': `<w:comments><w:comment>${paragraph(run('Agreed'))}</w:comment></w:comments>`,
    },
  );
  expect(await scanHere(docx)).toMatchObject({
    type: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    text: 'รายงาน\nItem\tCost\nTea\t40\n\nDue in June\n\n## comments\n\nAgreed',
  });
});

test('a workbook reads as tables, with shared strings, dates and empty cells in their places', async () => {
  const xlsx = xlsxOf(
    {
      ยอดขาย: `<sheetData><row><c r="A1" t="s"><v>0</v></c><c r="B1" t="b"><v>1</v></c><c r="XFD1" s="1"><v>46027</v></c></row>
        <row><c r="B2"><f>0.1+0.2</f><v>0.30000000000000004</v></c><c r="XFD2" s="2"><v>46027.5</v></c></row></sheetData>`,
    },
    {
      'xl/sharedStrings.xml': '<sst><si><r><t>วัน</t></r><r><t>ที่</t></r><rPh><t>x</t></rPh></si></sst>',
      'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d/m/yy h:mm"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
    },
  );
  expect((await scanHere(xlsx)).text).toBe(
    '## sheet ยอดขาย\n\nวันที่\tTRUE\t2026-01-05\n\t0.3\t2026-01-05 12:00:00',
  );
});

test("slides read in the presentation's order, each with its notes", async () => {
  const slide = (text) => `<p:sld><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sld>`;
  const pptx = officeFile('ppt/presentation.xml', 'presentationml.presentation', {
    'ppt/presentation.xml':
      '<p:presentation><p:sldId id="9" r:id="rId1"/><p:sldId id="8" r:id="rId0"/></p:presentation>',
    'ppt/_rels/presentation.xml.rels': relationships(['slide', 'slides/a.xml'], ['slide', 'slides/b.xml']),
    'ppt/slides/a.xml': slide('Last'),
    'ppt/slides/b.xml': slide('First'),
    'ppt/slides/_rels/b.xml.rels': relationships(['notesSlide', '../notes.xml']),
    'ppt/notes.xml': slide('Smile'),
  });
  expect((await scanHere(pptx)).text).toBe(
    '## slide 1\n\nFirst\n\n## slide 1, notes\n\nSmile\n\n## slide 2\n\nLast',
  );
});

test.each([
  ['runs', undefined, (l, v) => docxOf(paragraph(...[...`${l}: ${v}`].map(run)))],
  [
    'a value that a tracked change replaced',
    undefined,
    (l, v) =>
      docxOf(
        paragraph(
          run(`${l}: `),
          `<w:ins>${run('ask me')}</w:ins><w:del><w:r><w:delText>${v}</w:delText></w:r></w:del>`,
        ),
      ),
  ],
  ['moved text', undefined, (l, v) => docxOf(paragraph(`<w:moveFrom>${run(`${l}: ${v}`)}</w:moveFrom>`))],
  [
    'a field code',
    undefined,
    (l, v) => docxOf(paragraph(`<w:instrText>SET ${l}: </w:instrText><w:instrText>${v}</w:instrText>`)),
  ],
  ['alt text', undefined, (l, v) => docxOf(paragraph(`<wp:docPr descr="${l}: ${v}"/>`))],
  ['a fallback', undefined, (l, v) => docxOf(`<mc:Fallback>${paragraph(run(`${l}: ${v}`))}</mc:Fallback>`)],
  ['an XML comment', undefined, (l, v) => docxOf(`<!-- ${l}: ${v} -->`)],
  [
    'the next cell',
    undefined,
    (l, v) =>
      docxOf(
        tableOf([
          ['Site', 'Main', ''],
          [`${l}:`, '', v],
        ]),
      ),
  ],
  [
    'a variable',
    'word/settings.xml',
    (l, v) => withPart('word/settings.xml', `<w:docVar w:name="${l}" w:val="${v}"/>`),
  ],
  [
    'a property',
    'docProps/custom.xml',
    (l, v) => withPart('docProps/custom.xml', `<property name="${l}"><vt:lpwstr>${v}</vt:lpwstr></property>`),
  ],
  [
    'custom XML',
    'customXml/item1.xml',
    (l, v) => withPart('customXml/item1.xml', `<a><${l}>${v}</${l}></a>`),
  ],
  [
    'a connection',
    'xl/connections.xml',
    (l, v) => withPart('xl/connections.xml', `<dbPr connection="Server=db;${l}=${v};"/>`),
  ],
  [
    'a chart',
    'word/charts/chart1.xml',
    (l, v) => withPart('word/charts/chart1.xml', `<c:pt><c:v>${l}: ${v}</c:v></c:pt>`),
  ],
  [
    'a pivot cache',
    'xl/cache.xml',
    (l, v) =>
      withPart(
        'xl/cache.xml',
        `<cacheField name="${l}"><sharedItems><s v="${v}"/></sharedItems></cacheField>`,
      ),
  ],
  ['XML that is not well-formed', 'xl/a.vml', (l, v) => withPart('xl/a.vml', `<xml><br>${l}: ${v}\n</xml>`)],
  [
    'an embedded workbook',
    'word/a.xlsx > sheet S',
    (l, v) => withPart('word/a.xlsx', xlsxOf({ S: sheetOf([[l, v]]) })),
  ],
  [
    'an EMF',
    'word/a.emf',
    (l, v) => withPart('word/a.emf', emfOf(...[...`${l}: ${v}`].map((letter) => emfText(letter)))),
  ],
  ['a WMF', 'word/a.wmf', (l, v) => withPart('word/a.wmf', wmfOf(`${l}: ${v}`))],
  [
    'a formula',
    'sheet S',
    (l, v) => xlsxOf({ S: `<sheetData><row><c><f>LEN("${l}: ${v}")</f><v>1</v></c></row></sheetData>` }),
  ],
  ["a sheet's footer", 'sheet S', (l, v) => xlsxOf({ S: `<oddFooter>&amp;C${l}: ${v}</oddFooter>` })],
  ['a list under its heading', 'sheet S', (l, v) => xlsxOf({ S: sheetOf([[l], ['none'], [v]]) })],
  [
    'the last of 5,000 rows',
    'sheet S',
    (l, v) => xlsxOf({ S: sheetOf([['User', l], ...Array(5000).fill(['ann', '']), ['bo', v]]) }),
  ],
  [
    'a string that no cell uses',
    'xl/sharedStrings.xml',
    (l, v) => xlsxOf({ S: '' }, { 'xl/sharedStrings.xml': `<sst><si><t>${l}: ${v}</t></si></sst>` }),
  ],
])('a password in %s is found, and an order number there passes', async (_, place, make) => {
  expect(await scanHere(make('Order', 'PO-2026-0412'))).toMatchObject({ findings: [], unreadable: [] });
  const { findings } = await scanHere(make('Password', fakePassword()));
  expect(findings.map((finding) => [finding.kind, finding.place])).toEqual([['secret/password', place]]);
});

test('what Word, Excel and SharePoint write of their own accord passes', async () => {
  const guid = () => `{${randomUUID().toUpperCase()}}`;
  const hash = (bytes) => randomBytes(bytes).toString('base64');
  const docx = docxOf(
    tableOf([
      ['User', 'Password', 'Last login'],
      ['ann', 'in the vault', '2026-01-05'],
    ]),
    {
      'word/settings.xml': `<w:settings><w:documentProtection w:cryptProviderType="rsaAES" w:hash="${hash(64)}" w:salt="${hash(16)}"/>
      <w:rsids><w:rsid w:val="00A41F7C"/></w:rsids><w15:docId w15:val="${guid()}"/></w:settings>`,
      'word/fontTable.xml': `<w:font w:name="TH Sarabun New"><w:panose1 w:val="020B0500040200020003"/><w:embedRegular w:fontKey="${guid()}"/></w:font>`,
      'word/styles.xml':
        '<w:styles><w:style><w:name w:val="HTML Keyboard"/></w:style><w:style w:styleId="Password"><w:name w:val="Password"/><w:link w:val="Heading1Char"/></w:style></w:styles>',
      'word/people.xml': `<w15:presenceInfo w15:providerId="AD" w15:userId="S::ann@example.com::${randomUUID()}"/>`,
      'word/fonts/font1.odttf': randomBytes(20_000),
      'xl/printerSettings/printerSettings1.bin': concat(
        Buffer.from('Microsoft Print to PDF', 'utf16le'),
        Buffer.alloc(900),
        [0xdc, 3],
      ),
      'xl/sheet.xml': `<worksheet xr:uid="${guid()}"><sheetProtection password="CC1A" hashValue="${hash(64)}" saltValue="${hash(16)}"/></worksheet>`,
      'docProps/app.xml':
        '<Properties><Application>Microsoft Office Word</Application><AppVersion>16.0000</AppVersion><DocSecurity>0</DocSecurity></Properties>',
      'docProps/custom.xml': `<Properties><property fmtid="${guid()}" name="ContentTypeId"><vt:lpwstr>0x010100${randomBytes(16).toString('hex')}</vt:lpwstr></property>
      <property name="MSIP_Label_${randomUUID()}_SiteId"><vt:lpwstr>${randomUUID()}</vt:lpwstr></property></Properties>`,
      'customXml/item1.xml': `<Receiver ma:fieldsID="${randomBytes(16).toString('hex')}"><Assembly>Microsoft.Office.DocumentManagement, Version=16.0.0.0, Culture=neutral, PublicKeyToken=${randomBytes(8).toString('hex')}</Assembly></Receiver>`,
    },
  );
  expect(await scanHere(docx)).toMatchObject({ findings: [], unreadable: [] });
});

test.each([
  ['macros', /has macros/, () => withPart('word/vbaProject.bin', compoundFile('_VBA_PROJECT'))],
  [
    'an embedded object',
    /embedded object/,
    () => withPart('word/embeddings/oleObject1.bin', compoundFile('Ole10Native')),
  ],
  ['an old format', /old Office format/, () => compoundFile('WordDocument')],
  ['a password', /encrypted/, () => compoundFile('EncryptedPackage')],
  [
    "OpenDocument's password",
    /encrypted/,
    () =>
      zipOf({
        mimetype: 'a',
        'content.xml': randomBytes(99),
        'META-INF/manifest.xml': '<m:encryption-data/>',
      }),
  ],
  ['a broken body', /damaged/, () => docxOf('<w:p>')],
  ['glyph numbers in an EMF', /font that cannot/, () => withPart('word/a.emf', emfOf(emfText('abc', 0x10)))],
])('a file with %s is unreadable', async (_, reason, make) => {
  expect((await scanHere(make())).unreadable[0].reason.en).toMatch(reason);
});

test("a workbook's Power Query is read", async () => {
  const scanWith = (options) => {
    const queries = zipOf({
      'Formulas/Section1.m': `let Source = Odbc.DataSource("dsn=sales;${options}") in Source`,
    });
    const mashup = concat(numbers(4, 0, queries.length), queries, numbers(4, 0, 0, 0)).toString('base64');
    const part = Buffer.from(`\uFEFF<DataMashup xmlns="urn:a">${mashup}</DataMashup>`, 'utf16le');
    return scanHere(xlsxOf({ Sales: sheetOf([['a']]) }, { 'customXml/item1.xml': part }));
  };
  expect(await scanWith('')).toMatchObject({ findings: [], unreadable: [] });
  expect((await scanWith(`pwd=${fakePassword()};`)).findings).toMatchObject([
    { place: 'Power Query > Formulas/Section1.m' },
  ]);
});

test('a part that is only named as XML is read as what it is', async () => {
  const docx = withPart('customXml/a.xml', zipOf({ 'a.txt': `password: ${fakePassword()}` }));
  expect((await scanHere(docx)).findings).toMatchObject([{ place: 'customXml/a.xml > a.txt' }]);
});
