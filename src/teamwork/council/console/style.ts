// The styles of the council's pages.

export const COUNCIL_STYLE = `
.council-list { padding: 0; list-style: none; overflow: hidden; }
.council-list li + li { border-top: 1px solid var(--rule); }
.council-list li:hover { background: var(--paper); }
.council-list a { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: start; gap: .1rem 1rem; padding: .8rem 1.25rem; border-radius: .7rem; text-decoration: none; outline-offset: -2px; }
.council-list b { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; line-height: 1.75; overflow-wrap: anywhere; }
.council-list p { grid-column: 1 / -1; overflow-wrap: anywhere; }
.council-page #discussion { font-size: inherit; }
.council-page .heading p { margin-top: .25rem; } .council-page .heading .badge { margin-right: .35rem; }
.council-tally { display: grid; gap: .75rem; margin-bottom: .875rem; padding: 0; list-style: none; }
.council-tally ~ small { font-size: inherit; }
.council-tally li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: .2rem 1rem; overflow-wrap: anywhere; }
.council-tally :is(svg, small) { grid-column: 1 / -1; }
.council-tally svg { width: 100%; height: .5rem; border-radius: .25rem; background: var(--well); fill: var(--edge); }
.council-tally .won bdi { font-weight: 600; } .council-tally .won svg { fill: var(--good); }
.council-effect { margin-top: .75rem; padding-top: .75rem; border-top: 1px solid var(--rule); overflow-wrap: anywhere; }
.council-page .tiles { grid-template-columns: minmax(0, 1fr); }
.council-dissent { border-left: 3px solid var(--wax); }
.council-page .entries li { grid-template-columns: minmax(0, 1fr); }
.council-votes header p { flex: 1 1 12rem; min-width: 0; overflow-wrap: anywhere; }
.council-votes header code { padding: 0 .45rem; border-radius: .375rem; background: var(--well); }
.council-votes .changed { color: var(--faint); }
.council-links { min-width: 0; padding-left: 1.1rem; overflow-wrap: anywhere; }
.letter .council-links { font-size: .875rem; }
.council-page .facts .command { vertical-align: top; }
@media (max-width: 44rem) {
  .council-list a { padding-inline: 1rem; }
  .council-votes header p { flex-basis: 100%; }
}
`;
