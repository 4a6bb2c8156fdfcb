import { expect, test } from 'vitest';
import { newLaptop } from '../../support/laptop.js';
import { sh, written } from '../../support/shell.js';
import { startCrew } from '../support/crew.js';

test("a worker runs on its folder's profile, and its command sees no profile, even one saved later", async () => {
  const [{ relay, leader }, laptop] = [await startCrew(), newLaptop()];
  await laptop.login(relay.url, relay.keys.builder.key, '--profile', 'builder', '--here');
  const command = sh(`
    echo started > started
    until test -e go; do sleep 0.05; done
    echo "files: $(find ~/.config -type f | wc -l)" > seen`);
  laptop.spawn(['worker', '--accept-from', 'leader', '--', ...command], { cwd: laptop.project });
  await leader.createTask({ title: 'Look around', description: 'List the files.', assignee: 'builder' });
  await written(laptop.project, 'started');

  await laptop.login(relay.url, relay.keys.leader.key);
  laptop.write('project/go', '');
  expect(await written(laptop.project, 'seen')).toEqual(['files: 0']);
  expect(Object.keys(laptop.files()).filter((path) => path.startsWith('.config'))).toHaveLength(2);
});
