import { expect, test } from 'vitest';
import { boardSettings, projectSettings } from '../../../src/teamwork/board/settings.ts';
import { modelSettings } from '../../../src/teamwork/delegation/settings.ts';
import { openSettings } from '../../support/settings.js';

test('the board needs no setting', () => {
  const settings = openSettings('');
  expect(settings.get(boardSettings)).toEqual({
    lease_seconds: 1200,
    people: 1,
    updates_per_hour: 60,
    claims_per_hour: 60,
    notes_per_hour: 300,
    max_attempts: 3,
    stall_seconds: 600,
    check_minutes: 60,
  });
  expect([settings.get(projectSettings).size, settings.get(modelSettings).size]).toEqual([0, 0]);
});

test('projects and models are named in any letter case, and may stand alone', () => {
  const settings = openSettings(
    'projects:\n  Shop: { verify: True }\n  notes:\nmodels:\n  GPT-5.1:\n    fit_for: Code\n  free:\n',
  );
  expect([...settings.get(projectSettings)]).toEqual([
    ['shop', { verify: true, land: false }],
    ['notes', { verify: false, land: false }],
  ]);
  expect([...settings.get(modelSettings)]).toEqual([
    ['gpt-5.1', { fit_for: ['code'] }],
    ['free', {}],
  ]);
});

test.each([
  ['board: { lease_seconds: 0 }', 'board.lease_seconds must be a whole number from 1'],
  ['board: { lease_second: 5 }', 'Did you mean lease_seconds?'],
  ['board: { daily_budget_usd: $5 }', 'must be a number from 0'],
  ['projects: [shop]', "must be a mapping with projects' names as its keys"],
  ['projects: { shop: {}, SHOP: {} }', 'names the same project as an earlier entry'],
  ['projects: { shop: { verify: npm test } }', 'must be one of: true, false'],
  ['projects: { shop: { verifiers: ci } }', 'needs verify: true'],
  ['projects: { my shop: {} }', 'must be up to 40 letters'],
  [
    'models: { a: { input_usd_per_million: 3 } }',
    'needs both input_usd_per_million and output_usd_per_million',
  ],
])('%s is refused', (text, cause) => {
  expect(() => openSettings(text)).toThrow(cause);
});
