// The configured bells that a running doorbell has, which differ from the file's while it cannot take that up.

import { z } from 'zod';
import type { Chore } from '../../platform/chores/chore.ts';
import { loadedBy, type RunningSettings, readSettledSettings } from '../../platform/config/running.ts';
import type { Context } from '../../platform/context.ts';
import { fingerprintOf } from '../../platform/outbound/fingerprint.ts';
import { bellChore } from './ringing/ringer.ts';
import { syncBellRows } from './ringing/state-ids.ts';
import { type ConfiguredBell, configuredBells, fingerprintedBells } from './settings.ts';

const loadedBell = z.object({
  id: z.string(),
  stateId: z.string(),
  agent: z.string(),
  kind: z.string(),
  /** Of its settings as they are written. */
  fingerprint: z.string(),
  /** Of its settings with their variables expanded. */
  digest: z.string(),
  merge_seconds: z.number(),
  rings_per_hour: z.number(),
  rings_per_day: z.number(),
});

export type LoadedBell = z.output<typeof loadedBell>;

export function configuredBellChores(context: Context): Chore[] {
  return withFingerprints(context).map(({ bell, fingerprint }) => ({
    ...bellChore(context, bell),
    madeFrom: { ...bell, id: undefined, fingerprint },
  }));
}

/** Brings the bells' rows up to date, and gives the doorbell's report of its bells. The schema leaves their secrets out. */
export async function registerLoadedBells(context: Context): Promise<LoadedBell[]> {
  const bells = withFingerprints(context);
  const stateIds = await syncBellRows(context);
  return bells.map(({ bell, fingerprint }) =>
    loadedBell.parse({
      ...bell,
      stateId: stateIds.get(bell.id) ?? bell.id,
      fingerprint,
      digest: digestOf(bell),
    }),
  );
}

/** Nothing if no doorbell runs. A bell that several doorbells have is listed once. */
export function loadedBellsIn(reports: RunningSettings[]): LoadedBell[] | undefined {
  const loaded = loadedBy(reports, 'doorbell', loadedBell);
  return loaded && [...new Map(loaded.map((bell) => [bell.stateId, bell])).values()];
}

export async function readLoadedBells(context: Context): Promise<LoadedBell[] | undefined> {
  return loadedBellsIn(await readSettledSettings(context));
}

export function isLoaded(loaded: LoadedBell[], bell: ConfiguredBell): boolean {
  return loaded.some(({ agent, digest }) => agent === bell.agent && digest === digestOf(bell));
}

function withFingerprints({ settings }: Context): { bell: ConfiguredBell; fingerprint?: string }[] {
  const written = fingerprintedBells(settings);
  return configuredBells(settings).map((bell, index) => ({ bell, fingerprint: written[index]?.fingerprint }));
}

function digestOf(bell: ConfiguredBell): string {
  return fingerprintOf({ ...bell, id: undefined, stateId: undefined });
}
