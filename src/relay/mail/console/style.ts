// CSS for lists and conversations.

const LISTS = `
search form { display: flex; gap: .5rem; }
search form select { width: auto; max-width: 11rem; }
.rows { padding: 0; list-style: none; overflow: hidden; }
.rows:empty { display: none; }
.rows li + li { border-top: 1px solid var(--rule); }
.rows a { display: grid; grid-template: "avatar who title time" "avatar who preview marks" / auto 11.5rem minmax(0, 1fr) auto; align-items: center; gap: 0 .875rem; padding: .6rem 1.25rem; text-decoration: none; outline-offset: -2px; border-radius: .7rem; }
.rows li:hover { background: var(--paper); }
.rows .avatar { grid-area: avatar; }
.rows .who { grid-area: who; display: flex; align-items: baseline; gap: .4rem; min-width: 0; }
.rows .who .faint, .rows time { color: var(--faint); font-size: .8125rem; }
.rows .title { grid-area: title; font-weight: 500; }
.rows .preview { grid-area: preview; color: var(--faint); font-size: .875rem; }
.rows :is(.who > :first-child, .title, .preview) { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; line-height: 1.75; }
.rows time { grid-area: time; justify-self: end; }
.rows .marks { grid-area: marks; justify-self: end; display: flex; gap: .25rem; }
.rows .badge { font-size: .75rem; }
.rows .new { box-shadow: inset 3px 0 var(--wax); }
.rows .new :is(.who, .title) { font-weight: 700; }
.rows .marks:empty { display: none; }
.rows .badge { max-width: 12rem; overflow: hidden; text-overflow: ellipsis; }
kbd { padding: 0 .35rem; border: 1px solid var(--rule); border-radius: .25rem; font: .75rem var(--mono); }
#main > .keys { text-align: center; }
.more { align-self: center; gap: .3rem; }
#hits, #hits footer { display: flex; flex-direction: column; gap: 1.5rem; }
#hits:has(li) footer:has(.empty) { display: none; }
#hits[aria-busy] .more { border-color: transparent; background: none; color: var(--faint); pointer-events: none; }
@media (max-width: 44rem) {
  .rows a { grid-template: "avatar who time" "avatar title title" "avatar preview preview" "avatar marks marks" / auto minmax(0, 1fr) auto; gap: 0 .75rem; padding: .7rem 1rem; }
  .rows .avatar { align-self: start; margin-top: .2rem; }
  .rows .who { font-size: .8125rem; }
  .rows .title { font-weight: 600; }
  #hits :is(.title, .preview):has(mark) { white-space: normal; overflow-wrap: anywhere; }
  #hits .preview:has(mark) { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; }
  .rows .marks { justify-self: start; }
  .scripted search button { display: none; } search form select, .filters select[name=agent] { max-width: 8rem; }
}
`;

const LETTERS = `
.reading { display: flex; flex-direction: column; gap: 1.25rem; max-width: 52rem; }
#flash:has(+ .reading) { max-width: 52rem; }
.conversation { display: flex; flex-direction: column; gap: .875rem; }
.letter { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: .625rem; padding: 1rem 1.25rem 0; scroll-margin-top: 12rem; }
.letter.own { background: color-mix(in srgb, var(--wax) 4%, var(--card)); border-color: color-mix(in srgb, var(--wax) 22%, var(--rule)); }
.letter:target:focus-visible { outline: 0; border-color: var(--edge); }
.letter > header { display: flex; align-items: center; gap: .7rem; }
.letter > header p { flex: 1; min-width: 0; overflow-wrap: anywhere; }
.letter > header .unseen { scroll-margin-top: 12rem; }
.letter > header time, .delivery { color: var(--faint); font-size: .8125rem; }
.letter h2, .body { overflow: clip; overflow-wrap: anywhere; }
.body { white-space: pre-wrap; line-height: 1.75; tab-size: 4; }
.body bdi { display: block; unicode-bidi: plaintext; }
.forwarded { margin: 0; padding-left: 1rem; border-left: 3px solid var(--rule); overflow-wrap: anywhere; }
.forwarded > * + * { margin-top: .4rem; } .forwarded > b { display: block; }
.letter p.notice { padding-block: .4rem; font-size: .875rem; }
.letter > footer { display: flex; align-items: flex-end; gap: 0 .75rem; margin-top: .25rem; padding: .45rem 0; border-top: 1px solid var(--rule); }
.files { display: grid; gap: .5rem; padding: 0; list-style: none; }
.files li { min-width: 0; padding: .5rem .75rem; border: 1px solid var(--rule); border-radius: .5rem; }
.files img { display: block; width: 100%; height: 14rem; margin: .25rem 0 .5rem; object-fit: scale-down; object-position: left; }
.files p { display: flex; flex-wrap: wrap; align-items: center; gap: .25rem .75rem; }
.files a { min-width: 0; font-weight: 500; overflow-wrap: anywhere; } .files .faint, .files button { font-size: .8125rem; }
.files output { margin-left: auto; } .files button:not(.ready) { display: none; } .files button:disabled { opacity: .6; }
.deliveries { flex: 1; min-width: 0; }
.letter .links { display: flex; gap: .75rem; padding: .15rem 0; color: var(--faint); font-size: .8125rem; }
.letter footer a { display: inline-flex; align-items: center; justify-content: center; min-height: 1.5rem; min-width: 1.5rem; }
.letter .links [aria-keyshortcuts] { color: var(--ink); font-weight: 600; }
.delivery { display: flex; flex-wrap: wrap; align-items: center; gap: .25rem .75rem; padding: .15rem 0; }
.delivery > b { min-width: 4rem; overflow-wrap: anywhere; color: var(--ink); font-weight: 500; }
.delivery .badge { font-size: .75rem; white-space: normal; }
.timeline { flex: 1 1 auto; display: flex; flex-wrap: wrap; align-items: center; gap: 0 .75rem; padding: 0; list-style: none; }
.timeline li::before { content: ""; display: inline-block; width: .5rem; height: .5rem; margin-right: .35rem; border: 1.5px solid var(--edge); border-radius: 50%; }
.timeline .reached::before { border-color: var(--good); background: var(--good); }
.letter-form { grid-template-columns: minmax(0, 1fr); }
.recipients { display: flex; flex-wrap: wrap; gap: 0 1.25rem; overflow-wrap: anywhere; }
.letter-form details[open] summary { margin: 0; }
.answered { flex: 1 1 8rem; min-width: 0; padding-left: .25rem; overflow-wrap: anywhere; }
.answered b, .answered q { color: var(--ink); }
.answered q { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
@media (max-width: 44rem) {
  .letter { padding-inline: 1rem; }
  .delivery + .delivery { margin-top: .4rem; }
  .delivery > b { flex-basis: 100%; } .timeline { flex-basis: 100%; }
  .letter > footer { position: relative; } .letter .links { position: absolute; right: 0; bottom: .45rem; }
  .delivery:last-child > .badge { max-width: calc(100% - 10.5rem); }
}
@media (pointer: coarse) {
  .letter footer a, .files a, .goes-on { display: inline-flex; align-items: center; min-height: 2.75rem; min-width: 2.75rem; }
  .letter .links { gap: .25rem; }
}
@media (pointer: coarse), (max-width: 44rem) { .keys { display: none; } }
`;

export const MAIL_STYLE = LISTS + LETTERS;
