// What a feature can add to waxbell. app/features.ts lists them all. Every part is a module that is loaded
// only by the processes that use it, so a feature.ts itself imports nothing but this type.

import type { Command } from 'commander';
import type { Hono } from 'hono';
import type { ConsoleSection } from './console/section.ts';
import type { ToolDispatcher } from './http/dispatcher.ts';
import type { McpExtension } from './http/mcp/server.ts';
import type { Chore } from './platform/chores/chore.ts';
import type { Setting } from './platform/config/settings.ts';
import type { Context, Relay } from './platform/context.ts';
import type { DoctorCheck, DoctorCodes } from './platform/doctor-check.ts';
import type { Gauge } from './platform/gauge.ts';
import type { Expiry } from './platform/store/expiry.ts';
import type { Migration } from './platform/store/migrate.ts';
import type { Caller, Tool } from './platform/tools/tool.ts';

type Lazy<Module> = () => Promise<Module>;

export interface Feature {
  /** Its keys in config/waxbell.yaml. */
  settings?: Lazy<{ settings: Setting<unknown>[] }>;
  /**
   * `expiries` say which rows are deleted, in this order.
   * `bookkeeping` names tables that get rows even in an unused relay, so a restore may overwrite them.
   */
  tables?: Lazy<{ migrations: Migration[]; expiries?: Expiry[]; bookkeeping?: string[] }>;
  server?: Lazy<{ server: FeatureServer }>;
  /** What `doctor` checks, and the codes that it can report. */
  checks?: Lazy<{ checks: DoctorCheck[]; codes?: DoctorCodes }>;
  /** Its entries in the console, with their pages. */
  console?: Lazy<{ sections: ConsoleSection[] }>;
  /** By name. */
  commands?: Record<string, [summary: string, load: Lazy<{ define(command: Command): void }>]>;
}

/** What a feature adds to the running relay. */
export interface FeatureServer {
  /**
   * Made in the order of the registry, so `relay` has the services of the features before this one.
   * They are made again, and replaced on `relay`, when a setting that this function read has changed.
   */
  services?(relay: Relay): Partial<Relay>;
  tools?: Tool[];
  /** How its tools work together, for the agents that have them. */
  instructions?: string;
  /** Replaces `instructions` for a guest. */
  guestInstructions?: string;
  /** MCP methods other than those of tools. */
  mcp?: McpExtension;
  /** Routes on the public port. One that needs a key asks `dispatcher` to check it. A Refusal that they throw becomes the response. */
  routes?(relay: Relay, dispatcher: ToolDispatcher): Hono;
  /** Its routes that are not tools, as OpenAPI path items. */
  openApiPaths?: Record<string, object>;
  /** Web origins that may call the tools, besides those in the settings. */
  origins?: string[];
  /** Extra recipients, such as rooms. The feature must read their boxes and deliver the letters itself. */
  recipients?(context: Context): Promise<Recipient[]>;
  /** Background work of `serve`. Like `services`, it is called again when a setting that it read has changed. */
  chores?(relay: Relay): Chore[];
  gauges?: Gauge[];
  /** Throws if `serve` must not start, or must not take up changed settings. Runs before the database is opened. */
  checkStart?(context: Pick<Context, 'home' | 'settings'>): void;
  /** What `serve` warns of when it starts. */
  warnings?(context: Context): Promise<string[]>;
}

/** Someone who can be written to, and is neither an agent nor the owner. */
export interface Recipient extends Pick<Caller, 'guest' | 'talksTo'> {
  name: string;
  description: string;
  wake: 'automatic' | 'person' | 'none' | 'down';
  /** Without this, a letter with files is refused, since its files would be lost on the way. */
  takesFiles?: boolean;
}
