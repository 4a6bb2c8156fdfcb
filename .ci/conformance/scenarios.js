// The scenarios that apply to the relay. docs/internals/testing.md says why the others do not.
//
// `inapplicable` names the checks of a scenario that cannot pass here, each with its reason.

const LEGACY = '2025-11-25';
const MODERN = '2026-07-28';

const NO_PROMPTS = 'The relay has no prompts.';
const NO_RESOURCES = 'The relay has no resources.';
const NO_FIXTURE = "It calls the suite's own tool, test_missing_capability.";

export const SERVER = [
  {
    name: 'server-initialize',
    revisions: ['2025-06-18', LEGACY],
    inapplicable: { 'server-session-id-visible-ascii': 'The relay keeps no sessions.' },
  },
  { name: 'ping', revisions: ['2025-06-18', LEGACY] },
  { name: 'tools-list', revisions: ['2025-06-18', LEGACY, MODERN] },
  { name: 'dns-rebinding-protection', revisions: [LEGACY, MODERN] },
  {
    name: 'server-sse-multiple-streams',
    // Under the older revision it needs a session, and checks nothing without one.
    revisions: [MODERN],
    inapplicable: { 'server-sse-streams-functional': 'The relay answers these requests with JSON.' },
  },
  { name: 'http-header-validation', revisions: [MODERN] },
  { name: 'input-required-result-unsupported-methods', revisions: [MODERN] },
  {
    name: 'server-stateless',
    revisions: [MODERN],
    inapplicable: {
      'sep-2575-server-rejects-undeclared-capability': NO_FIXTURE,
      'sep-2575-missing-capability-http-400': NO_FIXTURE,
      'sep-2575-server-sends-prompts-list-changed-on-subscription': NO_PROMPTS,
      'sep-2575-server-sends-tools-list-changed-on-subscription':
        'The relay does not offer tools.listChanged.',
    },
  },
  {
    name: 'caching',
    revisions: [MODERN],
    inapplicable: {
      'sep-2549-prompts-list-caching-hints': NO_PROMPTS,
      'sep-2549-resources-list-caching-hints': NO_RESOURCES,
      'sep-2549-resources-templates-list-caching-hints': NO_RESOURCES,
      'sep-2549-resources-read-caching-hints': NO_RESOURCES,
    },
  },
];

export const AUTHORIZATION = [
  { name: 'authorization-server-metadata-endpoint' },
  { name: 'authorization-code-grant' },
];
