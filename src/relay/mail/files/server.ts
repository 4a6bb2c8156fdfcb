import type { FeatureServer } from '../../../feature.ts';
import { expireFilesChore } from './storage/delete.ts';

export const server: FeatureServer = {
  chores: (relay) => [expireFilesChore(relay)],
};
