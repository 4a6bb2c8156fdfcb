// Which projects are verified, and by whom. The settings are asked each time, so a change holds at once.

import type { Settings } from '../../platform/config/settings.ts';
import { projectSettings } from './settings.ts';

/** A project that has left the settings since may have declared verification. Unknown is not a pass. */
export function isVerified(settings: Settings, project: string | undefined): boolean {
  return project !== undefined && settings.get(projectSettings).get(project)?.verify !== false;
}

export function verifiersOf(settings: Settings, project = ''): string[] {
  return settings.get(projectSettings).get(project)?.verifiers ?? [];
}

/** Says so, if the project's tasks need a verification that nobody may give. */
export function missingVerifiers(settings: Settings, project: string | undefined): string | undefined {
  if (!isVerified(settings, project) || verifiersOf(settings, project).length > 0) return undefined;
  return `The project ${project} has no verifiers, so no check can pass and its tasks go to review. The owner names them in projects.${project}.verifiers.`;
}

export function verifierWarnings(settings: Settings): string[] {
  return [...settings.get(projectSettings).keys()].flatMap((name) => missingVerifiers(settings, name) ?? []);
}
