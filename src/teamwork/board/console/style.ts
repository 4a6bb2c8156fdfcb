// The styles of the board's lanes, of the cards on which the owner decides, and of a task's record.

const LANES = `
.tabs .count { display: inline-block; margin-left: .15rem; vertical-align: .08em; }
#lanes { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); align-items: start; gap: .75rem; }
.lane { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5rem; }
.status-group { padding: .375rem; border-radius: 1rem; background: light-dark(var(--well), #100f0d); }
.status-group h2 { display: flex; justify-content: space-between; padding: .35rem .6rem; font-size: .875rem; }
.status-group > a { display: grid; align-content: center; min-height: 2.75rem; color: var(--faint); font-size: .8125rem; text-align: center; }
.tiles { display: grid; grid-template-columns: minmax(0, 1fr); gap: .375rem; padding: 0; list-style: none; }
.tiles:empty { display: none; }
.tiles.spread { grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)); gap: .5rem; }
.tile { height: 100%; display: flex; flex-direction: column; gap: .2rem; padding: .6rem .75rem; text-decoration: none; overflow-wrap: anywhere; }
.tile:hover { border-color: var(--edge); }
.tile > :is(b, p) { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; font-weight: 500; }
.tile > p { -webkit-line-clamp: 2; font-size: .8125rem; font-weight: 400; }
.tile > .why { -webkit-line-clamp: 3; color: var(--faint); }
.lane-links { display: none; flex-wrap: wrap; gap: .375rem; } .lane-links .button { padding-inline: .7rem; font-size: .8125rem; }
.tile .badge { font-size: .75rem; }
:is(.tile, .heading) .badges { display: flex; flex-wrap: wrap; gap: .25rem; margin-top: .15rem; } .tile .badges:empty { display: none; }
@media (max-width: 70rem) { #lanes { grid-template-columns: repeat(2, minmax(0, 1fr)); } }
@media (max-width: 44rem) {
  #lanes { grid-template-columns: minmax(0, 1fr); gap: .5rem; }
  .lane-links { display: flex; } .status-group { scroll-margin-top: 4rem; }
  .filters:has([name=sort]) input { flex-basis: 100%; } .filters:has([name=sort]) :is(select, button) { flex: 1 1 40%; min-width: 0; }
}
`;

const CARDS = `
.task-card, .evidence { display: flex; flex-direction: column; gap: .75rem; overflow-wrap: anywhere; }
.task-card { padding: 1rem 1.25rem 1.25rem; }
:is(.task-card, .evidence) > header { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .625rem; }
.task-card h2 { flex-basis: 100%; min-width: 0; overflow: clip; font: 600 1.125rem/1.6 var(--serif); }
.task-card h2 a:not(:hover) { text-decoration: none; }
.task-card h2 a::after { content: "\\a0›" / ""; color: var(--faint); }
.task-card:not([data-gone]) > .gone, .task-card[data-gone] .action { display: none; }
.facts { display: grid; gap: .4rem; overflow-wrap: anywhere; }
.facts > div { display: grid; grid-template-columns: 6rem minmax(0, 1fr); column-gap: .5rem; align-items: baseline; }
.facts dt, .run-status dt { color: var(--faint); font-size: .8125rem; }
.facts dd { overflow: clip; overflow-clip-margin: .25rem; } .facts i { color: var(--faint); } .facts time { white-space: normal; }
.facts ul { display: grid; gap: .25rem; padding-left: 1.1rem; } .facts ::marker { color: var(--edge); }
.facts ul:has(> :only-child) { padding: 0; list-style: none; }
.uri { display: block; color: var(--faint); } .uri + a { font-size: .875rem; }
.output { max-height: 16rem; overflow: auto; padding: .6rem .8rem; border-radius: .5rem; background: var(--well); }
.notice .output { margin-top: .5rem; background: var(--card); }
.step { display: grid; gap: .25rem; padding: .75rem 1rem; border-left: 3px solid var(--wax); border-radius: 0 .5rem .5rem 0; background: color-mix(in srgb, var(--wax) 7%, var(--card)); }
.step h3 { color: var(--wax); font-size: .8125rem; } .step .body { font-weight: 500; }
.step > p { margin-top: .25rem; padding-top: .45rem; border-top: 1px solid color-mix(in srgb, var(--wax) 20%, transparent); font-size: .8125rem; }
.choices { display: flex; flex-wrap: wrap; gap: .5rem; margin-top: .25rem; }
.choices > * { max-width: 100%; } .choices > .folded[open]:not(:last-child) { margin-bottom: .75rem; }
:is(.choices, .action-form) button { max-width: 100%; padding-block: .3rem; white-space: normal; overflow: clip; }
.options .action button { border-color: color-mix(in srgb, var(--wax) 50%, var(--edge)); text-align: start; }
.folded > summary { color: var(--ink); } .folded > summary::-webkit-details-marker { display: none; }
.folded[open] { flex-basis: 100%; } .folded[open] > summary { background: var(--well); }
.action-form { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5rem; }
@media (max-width: 44rem) {
  .task-card { padding: .875rem 1rem 1rem; }
  .task-card .facts > div:has(ul, .body, .badge) { grid-template-columns: minmax(0, 1fr); }
  .choices > * { flex: 1 1 auto; } .choices > * > :is(button, summary) { width: 100%; }
  .choices > .action:has(.primary, [name="without_step"]), .options > * { flex-basis: 100%; }
}
`;

const RECORD = `
#task { display: grid; grid-template: "brief aside" auto "record aside" 1fr / minmax(0, 1fr) 18.5rem; align-items: start; gap: 0 1.5rem; }
#brief, #record, #task > aside { display: flex; flex-direction: column; gap: 1.5rem; }
#brief { grid-area: brief; } #brief:not(:empty) { margin-bottom: 1.5rem; } #record { grid-area: record; }
#task > aside { grid-area: aside; gap: .75rem; margin-bottom: 1.5rem; }
#task > aside .facts > div { grid-template-columns: 5.25rem minmax(0, 1fr); }
#controls { display: grid; gap: .625rem; }
#controls > :is(form, div) { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); align-items: center; gap: .75rem; }
#controls > :is(form, div) button, #controls summary { min-width: 5.5rem; padding-inline: .5rem; }
#controls small { line-height: 1.4; } #controls > .actions { display: flex; flex-wrap: wrap; gap: .5rem; }
.run-status { display: grid; grid-template-columns: 1fr 1.5fr 1.2fr 1fr; gap: 1px; overflow: hidden; border: 1px solid var(--rule); border-radius: .5rem; background: var(--rule); }
.run-status > div { padding: .5rem .75rem .6rem; background: var(--card); }
.run-status .badge { margin-block: .15rem; } .run-status small { font-size: .75rem; }
.run-status .unknown .badge { background: none; outline: 1px dashed var(--edge); outline-offset: -1px; } .run-status .unknown .badge::before { content: none; }
.notes { display: grid; gap: .25rem; padding: 0; list-style: none; font-size: .875rem; }
.notes li { display: grid; grid-template-columns: 6rem minmax(0, 1fr); align-items: baseline; overflow: clip; }
.notes time { padding-right: .5rem; color: var(--faint); font-size: .8125rem; white-space: normal; } .notes bdi { white-space: pre-wrap; }
.evidence { padding-top: .75rem; border-top: 1px solid var(--rule); } .evidence summary { font-size: .8125rem; }
.history li, .workers li { grid-template-columns: minmax(0, 1fr); overflow-wrap: anywhere; }
.history li { gap: .1rem; padding-block: .55rem; } .history b { font-weight: 500; } .history .body { font-size: .875rem; }
.workers header { align-items: center; } .workers .named { flex: 1 1 8rem; font-weight: 600; }
.costs table { table-layout: fixed; } .costs tbody th { font-weight: 500; overflow-wrap: anywhere; }
.costs thead th:nth-child(1) { width: 38%; } .costs thead th:nth-child(2) { width: 10%; } .costs thead th:nth-child(3) { width: 30%; }
.fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(13rem, 100%), 1fr)); gap: 1rem; } .fields + .check { margin-top: .75rem; }

@media (max-width: 70rem) { #task { grid-template: "brief" "aside" "record" / minmax(0, 1fr); } }
@media (max-width: 44rem) {
  .run-status { grid-template-columns: minmax(0, 1fr); }
  .run-status > div { display: grid; grid-template-columns: 5.2rem minmax(0, 1fr); align-items: baseline; padding-block: .35rem; }
}
`;

const TOUCH = `
@media (pointer: coarse) {
  :is(.task-card h2, .facts dd, .workers p, .history, .costs) a { display: inline-block; padding-block: .6rem; margin-block: -.6rem; }
  :is(.evidence, #new-task) summary { padding-block: .7rem; }
}
`;

export const BOARD_STYLE = LANES + CARDS + RECORD + TOUCH;
