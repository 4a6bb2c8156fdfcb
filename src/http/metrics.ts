// /metrics for Prometheus: this process's calls, and the features' gauges.

import { Counter, Histogram, Gauge as PublishedGauge, Registry } from 'prom-client';
import { doneWithin } from '../platform/abort.ts';
import { SECOND } from '../platform/clock.ts';
import type { Relay } from '../platform/context.ts';
import type { Gauge, GaugeSample } from '../platform/gauge.ts';
import { VERSION } from '../platform/version.ts';

/** Shorter than the database's own timeouts, so that a scrape gets an answer. */
const SCRAPE_TIMEOUT_MS = 3 * SECOND;
const SECONDS_BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 60];

export interface CallMetrics {
  agent: string;
  tool: string;
  /** `ok`, or the code of the refusal. */
  outcome: string;
  seconds: number;
}

export class Metrics {
  readonly #relay: Relay;
  readonly #gauges: Gauge[];
  readonly #calls = new Counter({
    name: 'waxbell_calls_total',
    help: 'Tool calls that this process has answered.',
    labelNames: ['agent', 'tool', 'outcome'],
    registers: [],
  });
  readonly #durations = new Histogram({
    name: 'waxbell_call_seconds',
    help: 'How long tool calls took, waiting for mail included.',
    labelNames: ['tool'],
    buckets: SECONDS_BUCKETS,
    registers: [],
  });

  constructor(relay: Relay, gauges: Gauge[]) {
    this.#relay = relay;
    this.#gauges = gauges;
  }

  recordCall({ agent, tool, outcome, seconds }: CallMetrics): void {
    this.#calls.inc({ agent, tool, outcome });
    this.#durations.observe({ tool }, seconds);
  }

  /** A gauge that cannot be read is left out, so that it is not mistaken for zero. */
  async scrape(): Promise<Response> {
    const registry = new Registry();
    registry.registerMetric(this.#calls);
    registry.registerMetric(this.#durations);
    const publish = (name: string, help: string, samples: GaugeSample[]) => {
      // prom-client would show a gauge without samples as zero.
      if (samples.length === 0) return;
      const labelNames = Object.keys(samples[0]?.labels ?? {});
      const gauge = new PublishedGauge({ name, help, labelNames, registers: [registry] });
      for (const { labels = {}, value } of samples) gauge.set(labels, value);
    };

    const published = this.#gauges.map(async ({ name, help, read }) =>
      publish(`waxbell_${name}`, help, await read(this.#relay)),
    );
    const up = await doneWithin(SCRAPE_TIMEOUT_MS, Promise.all(published)).catch(() => false);
    publish('waxbell_database_up', '1 if every gauge could be read from the database.', [
      { value: Number(up) },
    ]);
    publish('waxbell_info', 'The version that runs.', [{ value: 1, labels: { version: VERSION } }]);
    publish('process_resident_memory_bytes', 'Resident memory of serve.', [
      { value: process.memoryUsage.rss() },
    ]);
    publish('process_start_time_seconds', 'When serve started.', [
      { value: performance.timeOrigin / SECOND },
    ]);
    return new Response(await registry.metrics(), { headers: { 'content-type': registry.contentType } });
  }
}
