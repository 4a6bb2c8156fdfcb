// How the screenshots look: five kinds of app, light and dark, on screens of four densities.

const THEMES = [
  { page: '#ffffff', panel: '#f0f2f5', ink: '#1f2328', dim: '#6e7781', accent: '#0969da', string: '#a31515' },
  { page: '#fdf6e3', panel: '#eee8d5', ink: '#586e75', dim: '#839496', accent: '#268bd2', string: '#2aa198' },
  { page: '#1e1e1e', panel: '#333337', ink: '#d4d4d4', dim: '#858585', accent: '#0e639c', string: '#ce9178' },
  { page: '#0d1117', panel: '#21262d', ink: '#e6edf3', dim: '#7d8590', accent: '#238636', string: '#a5d6ff' },
];

const DESKTOPS = [1, 1, 1.5, 2].map((deviceScaleFactor) => ({ width: 900, height: 480, deviceScaleFactor }));
const PHONE = { width: 390, height: 700, deviceScaleFactor: 3 };

/** The fonts of Debian's fonts-dejavu and fonts-tlwg-loma. */
const FONTS = {
  mono: ['DejaVu Sans Mono'],
  text: ['DejaVu Sans', 'DejaVu Sans Condensed', 'DejaVu Serif', 'Loma'],
  thai: ['Loma'],
};

const html = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const each = (items, write) => items.map(write).join('');
const sidebar = (names) => `<nav>${each(names, (name) => `<p>${name}</p>`)}</nav>`;

const highlighted = (line) =>
  html(line).replace(
    /"[^"]*"|'[^']*'|\/\/ .*/g,
    (part) => `<span class=${part[0] === '/' ? 'dim' : 'string'}>${part}</span>`,
  );

const SCENES = {
  terminal: (entries) =>
    `<main><pre>${html(entries.join('\n')).replace(/^\$/gm, '<b class=string>~/shop $</b>')}</pre></main>`,
  editor: (entries) => {
    const numbered = (line, index) => `<tr><td class=dim>${index + 1}<td><pre>${highlighted(line)}</pre>`;
    return `${sidebar(['src', 'config.ts', 'README.md'])}<main><table>${each(entries.join('\n').split('\n'), numbered)}</table></main>`;
  },
  chat: (entries, r) => {
    const bubble = (text) =>
      `<div class="bubble ${r.pick(['sent', 'received'])}">${html(text)}</div><small class=dim>10:${r.int(10, 59)}</small>`;
    return `${sidebar(['General', 'ทีมขาย'])}<main>${each(entries, bubble)}</main>`;
  },
  page: (entries, r) => {
    const paragraph = (text) =>
      `<p>${html(text)
        .replace(/`(.*?)`/g, '<code>$1</code>')
        .replaceAll('\n', '<br>')}</p>`;
    return `<main><h2>${r.pick(['Your account', 'Getting started', 'บัญชีของคุณ'])}</h2>${each(entries, paragraph)}</main>`;
  },
  form: (entries, r, isPhone) => {
    const layout = isPhone ? 'stacked' : r.pick(['stacked', 'inline']);
    const field = ([label, value]) =>
      `<label class=${layout}><span>${label}</span><input value="${html(value)}"></label>`;
    return `${sidebar(['Profile', 'Security', 'Billing'])}<main>${each(entries, field)}<button>Save</button></main>`;
  },
};

/** The page and the screen for one screenshot. */
export function stage(scene, entries, r, fonts = FONTS) {
  const { page, panel, ink, dim, accent, string } = r.pick(THEMES);
  const isCode = scene === 'terminal' || scene === 'editor';
  const screen = r.pick(isCode ? DESKTOPS : [...DESKTOPS, PHONE, PHONE]);
  const [mono, text] = [fonts.mono, fonts.text].map((names) => `'${r.pick(names)}', '${r.pick(fonts.thai)}'`);
  const style = `
    body { margin: 0; display: flex; height: 100vh; background: ${page}; color: ${ink}; font: ${r.int(13, 16)}px/1.5 ${text} }
    nav { display: ${screen === PHONE ? 'none' : 'block'}; padding: 0 16px; background: ${panel} }
    main { flex: 1; min-width: 0; padding: 12px; overflow-wrap: anywhere }
    pre, table { margin: 0; font: ${r.int(12, 15)}px/${r.pick([1.2, 1.35, 1.5])} ${mono}; white-space: pre-wrap; word-break: break-all }
    td { padding: 0 8px; vertical-align: top; white-space: nowrap } td pre { font: inherit }
    code { padding: 2px 4px; background: ${panel}; font: 0.9em ${mono} }
    .dim { color: ${dim} } .string { color: ${string} }
    .bubble { width: fit-content; max-width: 75%; padding: 8px 12px; border-radius: 16px; background: ${panel} }
    .sent { margin-left: auto; background: ${accent}; color: white } .sent + small { display: block; text-align: right }
    label { display: flex; margin-bottom: 12px } .stacked { flex-direction: column } .inline { align-items: center } .inline span { width: 150px }
    input { flex: 1; padding: 6px 8px; border: 1px solid ${dim}; border-radius: 6px; background: none; color: inherit; font: inherit }
    button { padding: 8px 20px; border: 0; border-radius: 6px; background: ${accent}; color: white; font: inherit }`;
  return {
    screen,
    html: `<!doctype html><style>${style}</style>${SCENES[scene](entries, r, screen === PHONE)}`,
  };
}
