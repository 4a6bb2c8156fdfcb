// The places in a PDF that Chromium prints.

export class Chromium {
  #page;

  constructor(page) {
    this.#page = page;
  }

  async screenshot(text) {
    await this.#page.setContent(
      `<div style="width:960px;height:120px;font:24px/120px sans-serif;text-indent:20px">${text}</div>`,
    );
    return this.#page.locator('div').screenshot();
  }

  async pdf({ title, paragraphs, rows }, more = '') {
    const cells = rows.map((row) => `<tr><td>${row.join('<td>')}`).join('');
    await this.#page.setContent(
      `<style>body { font-family: sans-serif } td { padding-right: 3em }</style>
      <h1>${title}</h1><ul><li>${paragraphs.join('<li>')}</ul><table>${cells}</table>${more}`,
    );
    return this.#page.pdf({ tagged: true, outline: true });
  }
}

export const WEB_PLACES = Object.entries({
  body: ({ remark }) => `<p>${remark}`,
  'bold text on a later page': ({ remark }) => `<p style="break-before:page"><b>${remark}</b>`,
  'white text': ({ remark }) => `<p style="color:#fff">${remark}`,
  'text under a black box': ({ remark }) =>
    `<p style="color:#000;background:#000;print-color-adjust:exact">${remark}`,
  'cell beside its label': ({ label, value }) => `<p><table><tr><td>${label}<td>${value}</table>`,
  title: ({ remark }) => `<title>${remark}</title>`,
  'link target': ({ token }) => `<a href="https://example.com/get?t=${token}">Download</a>`,
  picture: async ({ remark }, chromium) =>
    `<img width=640 src="data:image/png;base64,${(await chromium.screenshot(remark)).toString('base64')}">`,
}).map(([place, htmlOf]) => ({
  place: `${place}, from Chromium`,
  extension: 'pdf',
  make: async (content, { chromium }) => chromium.pdf(content, await htmlOf(content, chromium)),
}));
