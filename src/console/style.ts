// The CSS of the layout and the shared components. The red `--wax` marks what needs the owner's attention. Line heights
// are large and there is no letter-spacing, because Thai stacks marks above and below its letters.

const BASE = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#f7f4ee, #171513); --card: light-dark(#fffefb, #201d1a); --well: light-dark(#efebe2, #2a2622);
  --ink: light-dark(#26211c, #ece6dc); --faint: light-dark(#6d645a, #a69c8f); --rule: light-dark(#e4ded2, #35302a);
  --edge: light-dark(#c4bbac, #574f46); --wax: light-dark(#b3321f, #f08a72); --on-wax: light-dark(#fff, #2a0d06);
  --good: light-dark(#26683f, #7fca9b); --warn: light-dark(#835400, #e6b45c); --bad: light-dark(#b0261c, #f5948a);
  --thai: "Sukhumvit Set", "Leelawadee UI", "Noto Sans Thai", Thonburi, Loma;
  --sans: system-ui, -apple-system, "Segoe UI", "Noto Sans", var(--thai), sans-serif;
  --serif: "Iowan Old Style", "Palatino Linotype", Charter, "Noto Serif", Georgia, var(--thai), serif;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", var(--thai), monospace;
}
*, ::before, ::after { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: .9375rem/1.6 var(--sans); text-size-adjust: 100%; }
h1, h2, h3, p, dl, dd, ol, ul, figure, pre { margin: 0; }
h1 { font: 600 1.75rem/1.45 var(--serif); overflow-wrap: anywhere; }
h2, h3 { font-size: 1rem; font-weight: 600; }
b, strong { font-weight: 600; }
a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: .2em; }
a:hover { text-decoration-color: currentColor; }
code, pre { font: .8125rem/1.65 var(--mono); overflow-wrap: anywhere; }
pre { white-space: pre-wrap; }
time { white-space: nowrap; }
mark { background: light-dark(#fbe3a1, #5f4812); color: var(--ink); border-radius: .15rem; }
:focus-visible { outline: 2px solid var(--wax); outline-offset: 2px; }
.faint { color: var(--faint); font-weight: 400; }
small { display: block; font-size: .8125rem; font-weight: 400; color: var(--faint); }
.good { --tone: var(--good); } .warn { --tone: var(--warn); } .bad { --tone: var(--bad); } .calm { --tone: var(--faint); }
.icon { width: 1.125rem; height: 1.125rem; flex: none; fill: none; stroke: currentColor; stroke-width: 1.75; stroke-linecap: round; stroke-linejoin: round; }
.unseen, .skip:not(:focus) { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
.skip:focus { position: fixed; z-index: 2; top: .5rem; left: .5rem; padding: .5rem 1rem; background: var(--card); border-radius: .5rem; }
`;

const LAYOUT = `
#frame { display: grid; grid-template-columns: 13.5rem minmax(0, 1fr); }
.side { position: sticky; top: 0; height: 100dvh; overflow-y: auto; display: flex; flex-direction: column; gap: 1.5rem; padding: 2rem .875rem 1.25rem; border-right: 1px solid var(--rule); }
.brand { display: flex; align-items: center; gap: .55rem; padding: .25rem .5rem; font: 600 1.25rem/1.5 var(--serif); text-decoration: none; }
.side nav { display: grid; gap: .125rem; }
.side nav a { position: relative; display: flex; align-items: center; gap: .7rem; padding: .45rem .75rem; border-radius: .5rem; color: var(--faint); font-weight: 500; text-decoration: none; white-space: nowrap; }
.side nav a:hover, .side nav a[aria-current] { color: var(--ink); background: var(--well); }
.side nav a[aria-current] .icon { color: var(--wax); }
.count { margin-left: auto; min-width: 1.25rem; padding: 0 .35rem; border-radius: 1rem; background: var(--wax); color: var(--on-wax); font-size: .75rem; line-height: 1.25rem; text-align: center; }
.session { margin-top: auto; display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem; padding: 0 .75rem; font-size: .8125rem; color: var(--faint); }
.session .confirm summary { color: inherit; } .session form { max-width: 11rem; }
#connection:not(:empty)::before, .badge::before { content: ""; display: inline-block; width: .4rem; height: .4rem; margin-right: .4rem; border-radius: 50%; background: var(--tone); vertical-align: .08em; }
#main { width: 100%; max-width: 68rem; margin: 0 auto; padding: 2rem 2.5rem 4rem; display: flex; flex-direction: column; gap: 1.5rem; outline: 0; }
#flash { scroll-margin-top: 1rem; } #flash:empty { display: none; }
.signed-out { max-width: 27rem; margin: 18vh auto 0; padding: 0 1.25rem; text-align: center; }
.signed-out h1 { margin: .75rem 0 .5rem; } .signed-out p { margin-bottom: 1.25rem; color: var(--faint); }
.signed-out .empty { border: 0; padding: 0; }
@media (max-width: 56rem) {
  #frame { display: block; }
  .side { position: static; height: auto; overflow: visible; display: grid; grid-template-columns: 1fr auto; align-items: center; gap: .25rem; padding: .625rem .5rem .375rem; border-right: 0; border-bottom: 1px solid var(--rule); }
  .side nav { grid-area: 2 / 1 / 3 / 3; display: flex; flex-wrap: wrap; }
  .side nav a { flex: auto; flex-direction: column; gap: .1rem; padding: .5rem .125rem .3rem; font-size: .75rem; outline-offset: -2px; }
  .side .count { position: absolute; z-index: 1; top: .15rem; left: calc(50% + .4rem); }
  .session { margin: 0; } .session summary { margin-left: auto; } .side:has([open]) { align-items: start; }
  #main { padding: 1.25rem 1rem 3rem; gap: 1.25rem; }
  h1 { font-size: 1.5rem; } h1:has(bdi) { font-size: 1.125rem; }
}
@media (max-width: 26rem) { .side nav { margin-inline: -.375rem; gap: 0; } .side nav a { flex: 1 0 auto; min-width: 2.75rem; font-size: .6875rem; } }
`;

const COMPONENTS = `
.heading { display: flex; flex-wrap: wrap; align-items: flex-start; justify-content: space-between; gap: .375rem 1rem; }
.heading .titles { flex: 1 1 10rem; min-width: 0; overflow-wrap: anywhere; }
.heading nav { flex-basis: 100%; color: var(--faint); font-size: .875rem; }
.heading nav a { display: inline-block; padding-block: .25rem; text-decoration: none; } .heading nav a:hover { color: var(--ink); }
.heading nav a::before { content: "← " / ""; }
.heading p { color: var(--faint); }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem; }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: .75rem; }
.padded { padding: 1rem 1.25rem; }
.panel { display: flex; flex-direction: column; gap: .625rem; min-width: 0; }
.panel > header { display: flex; flex-wrap: wrap; align-items: center; gap: .25rem 1rem; }
.panel > header h2 { margin-right: auto; }
.panel > header span { font-size: .8125rem; }
.tabs { display: flex; gap: 1.5rem; overflow-x: auto; box-shadow: inset 0 -1px var(--rule); }
.tabs a { padding: .55rem 0; border-bottom: 2px solid transparent; color: var(--faint); font-weight: 500; text-decoration: none; white-space: nowrap; outline-offset: -2px; }
.tabs a:hover, .tabs a[aria-current] { color: var(--ink); }
.tabs a[aria-current] { border-color: var(--wax); }
.badge { display: inline-block; padding: .05rem .6rem; border-radius: 1rem; background: color-mix(in srgb, var(--tone) 11%, transparent); color: var(--tone); font-size: .8125rem; font-weight: 500; white-space: nowrap; }
.notice { padding: .7rem 1rem; border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent); border-radius: .625rem; background: color-mix(in srgb, var(--tone) 8%, var(--card)); overflow-wrap: anywhere; }
.notice ul { margin-top: .25rem; padding-left: 1.25rem; }
.empty { display: grid; justify-items: center; gap: .5rem; padding: 2.5rem 1.25rem; border: 1px dashed var(--edge); border-radius: .75rem; text-align: center; }
.empty h3 { font: 600 1.125rem/1.5 var(--serif); }
.empty p { max-width: 30rem; color: var(--faint); }
.command { display: inline-block; max-width: 100%; padding: .15rem .55rem; border-radius: .375rem; background: var(--well); color: var(--ink); text-align: left; user-select: all; }
.command::before { content: "$ " / ""; color: var(--faint); }
.empty > .command, .signed-out > .command { padding: .55rem 1rem; font-size: .875rem; }
.copy { display: flex; align-items: flex-start; gap: .5rem; min-width: 0; }
.copy code { flex: 1; min-width: 0; padding: .5rem .75rem; border-radius: .5rem; background: var(--well); text-align: left; white-space: pre-wrap; user-select: all; }
html:not(.scripted) .copy button { display: none; }
.advice { display: grid; gap: .3rem; overflow-wrap: anywhere; }
.entries { padding: 0; list-style: none; }
.entries li { display: grid; gap: .4rem; padding: .875rem 1.25rem; } .entries li + li { border-top: 1px solid var(--rule); }
.entries header { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .625rem; }
.entries header time { margin-left: auto; color: var(--faint); font-size: .8125rem; }
.entries .badge { white-space: normal; }
summary { width: fit-content; color: var(--faint); cursor: pointer; } details[open] summary { margin-bottom: .625rem; }
.avatar { flex: none; display: inline-grid; place-items: center; width: 2rem; height: 2rem; border-radius: 50%; font: 600 .875rem/1 var(--sans); text-transform: uppercase;
  background: light-dark(oklch(.92 .045 var(--hue)), oklch(.34 .05 var(--hue))); color: light-dark(oklch(.42 .1 var(--hue)), oklch(.86 .08 var(--hue))); }
.avatar[data-name=operator] { background: var(--wax); color: var(--on-wax); }
${[70, 115, 155, 195, 235, 270, 305, 345].map((hue, index) => `.hue-${index} { --hue: ${hue}; }`).join(' ')}
.named div { min-width: 5.5rem; }
.named { display: flex; align-items: center; gap: .75rem; overflow-wrap: anywhere; }
table { width: 100%; border-spacing: 0; }
th, td { padding: .7rem .75rem; text-align: left; }
tr > :first-child { padding-left: 1.25rem; } tr > :last-child { padding-right: 1.25rem; }
thead th { padding-block: .55rem; color: var(--faint); font-size: .8125rem; font-weight: 500; white-space: nowrap; }
tbody tr > * { border-top: 1px solid var(--rule); }
tbody th { font-weight: 600; }
td small, td bdi { overflow-wrap: anywhere; }
td[data-label=""] > div { display: flex; justify-content: flex-end; gap: .375rem; }
@media (max-width: 44rem) {
  .tabs { justify-content: space-between; gap: .75rem; }
  .tabs:not(:has(:nth-child(3))) { justify-content: flex-start; gap: 1.5rem; }
  .panel > header:has(.action) > span { order: 1; flex-basis: 100%; }
  .padded, .entries li { padding: .875rem 1rem; }
}
@media (max-width: 44rem) { :where(table:not(.markdown *)) {
  &, tbody, tbody th { display: block; } thead { display: none; }
  tbody tr { display: block; padding: .875rem 1rem; } tbody tr + tr { border-top: 1px solid var(--rule); }
  tbody tr > :is(th, td):nth-child(n) { padding: .15rem 0; border: 0; }
  tbody tr > th:first-child { margin-bottom: .3rem; }
  td { display: grid; grid-template-columns: 6rem minmax(0, 1fr); align-items: baseline; column-gap: .5rem; }
  td::before { content: attr(data-label); color: var(--faint); font-size: .8125rem; }
  td[data-label=""] { display: block; margin-top: .4rem; } td[data-label=""] > div { justify-content: flex-start; }
  td .badge + small, td time + small { display: inline; margin-left: .5rem; }
  td:has(> div:empty) { display: none; }
} }
`;

const MARKDOWN = `
.markdown { line-height: 1.75; tab-size: 4; overflow: clip; overflow-clip-margin: .25rem; overflow-wrap: anywhere; }
.markdown > * + *, .markdown blockquote > * + * { margin-top: .625rem; }
.markdown :is(p, h3, h4, th, td) { white-space: pre-wrap; unicode-bidi: plaintext; }
.markdown h3 { font-size: 1.0625rem; } .markdown h4 { margin-bottom: 0; font-weight: 600; }
.markdown :is(ol, ul) { padding-left: 1.75rem; }
.markdown blockquote { margin-inline: 0; margin-bottom: 0; padding-left: .875rem; border-left: 3px solid var(--rule); }
.markdown hr { border: 0; border-top: 1px solid var(--rule); }
.markdown code { padding: .1rem .3rem; border-radius: .25rem; background: var(--well); }
.markdown pre { padding: .625rem .875rem; border-radius: .5rem; background: var(--well); white-space: pre; overflow-x: auto; direction: ltr; }
.markdown pre code { padding: 0; }
.markdown table { display: block; overflow-x: auto; border-collapse: collapse; }
.markdown table tr > :is(th, td):nth-child(n) { min-width: 4rem; padding: .3rem .75rem; border: 1px solid var(--rule); overflow-wrap: normal; }
.markdown .align-right { text-align: right; } .markdown .align-center { text-align: center; }
`;

const FORMS = `
button, input, select, textarea { font: inherit; color: inherit; }
button, .button { display: inline-flex; align-items: center; justify-content: center; gap: .45rem; min-height: 2.375rem; padding: 0 1rem; border: 1px solid var(--edge); border-radius: .5rem; background: var(--card); font-weight: 500; text-decoration: none; white-space: nowrap; cursor: pointer; }
:is(button, .button):hover { background: var(--well); }
:is(td, .panel > header) :is(button, .button) { min-height: 1.875rem; padding: 0 .7rem; font-size: .8125rem; }
:is(button, .button):is(.primary, .danger) { border-color: transparent; background: var(--wax); color: var(--on-wax); }
:is(.primary, .danger):hover { filter: brightness(1.08); }
/* A button ignores the pointer just after it appears: the second half of a double click is not for it. */
#main :is(form[method="post"] button, td .button), .session [open] button { animation: click-guard .75s forwards; }
@keyframes click-guard { 0%, 99% { pointer-events: none; } 0% { opacity: .6; } 100% { pointer-events: auto; } }
.confirm summary { color: var(--ink); list-style: none; } .confirm p { max-width: 24rem; margin-bottom: .5rem; font-weight: 400; white-space: normal; }
.filters { display: flex; flex-wrap: wrap; gap: .5rem; } .filters input { flex: 1 1 12rem; width: auto; } .filters select { flex: 0 1 auto; width: auto; max-width: 100%; }
.check { display: flex; align-items: center; gap: .6rem; min-height: 2.375rem; } input:is([type=checkbox], [type=radio]) { flex: none; width: 1.25rem; height: 1.25rem; min-height: 0; margin: 0; accent-color: var(--wax); }
fieldset { min-width: 0; margin: 0; padding: 0; border: 0; } legend { padding: 0; font-size: .8125rem; font-weight: 500; color: var(--faint); }
.field:focus-within::after { content: var(--connection, none); order: -1; color: var(--bad); font-weight: 600; }
.form { display: grid; gap: 1rem; padding: 1.25rem; }
.restored { display: none; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: .25rem 1rem; color: var(--warn); }
[data-restored] > .restored { display: flex; }
.field { display: grid; gap: .25rem; min-width: 0; }
.field label { font-size: .8125rem; font-weight: 500; color: var(--faint); }
input, select, textarea { width: 100%; min-height: 2.375rem; padding: .3rem .75rem; border: 1px solid var(--edge); border-radius: .5rem; background: var(--card); }
:is(input, select, textarea):focus-visible { outline-offset: -1px; }
textarea { display: block; padding-block: .6rem; line-height: 1.7; resize: vertical; }
input[type=file] { padding: 0; border: 0; border-radius: 0; background: none; color: var(--faint); }
::file-selector-button { height: 2.375rem; margin-right: .75rem; padding: 0 1rem; border: 1px solid var(--edge); border-radius: .5rem; background: var(--card); color: var(--ink); font: inherit; cursor: pointer; }
::placeholder { color: var(--faint); }
@media (pointer: coarse) {
  button, .button, :is(td, .panel > header) :is(button, .button), input, select { min-height: 2.75rem; }
  input, select, textarea { font-size: 1rem; } ::file-selector-button { height: 2.75rem; }
  .check, .tabs a, .heading nav a, .brand, .empty > a { display: flex; align-items: center; min-height: 2.75rem; min-width: 2.75rem; }
  summary:not(.button) { min-height: 2.75rem; padding-block: .65rem; }
}
`;

export const STYLE = BASE + LAYOUT + COMPONENTS + MARKDOWN + FORMS;
