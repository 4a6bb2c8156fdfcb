import type { FeatureServer } from '../../../feature.ts';
import { indexChore } from './indexer.ts';

export const server: FeatureServer = { chores: (relay) => [indexChore(relay)] };
