import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Bus } from "../bus/bus.ts";
import type { Engine } from "../engine/engine.ts";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

/** This node's figures, for Prometheus. No label names an account, so they are few and tell of nobody. */
export function metricsOf(engine: Engine, bus: () => Bus | undefined): Registry {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name: `riplog_${name}`,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });

  const calls = new Counter({
    name: "riplog_calls_total",
    help: "Calls answered, by command, door and error code.",
    labelNames: ["command", "actor", "error"],
    registers,
  });
  const durations = new Histogram({
    name: "riplog_call_duration_seconds",
    help: "Time from a call's parsed input to its answer. A wait counts in full.",
    labelNames: ["command"],
    buckets: SECONDS,
    registers,
  });
  engine.on("call", ({ command, actor, error = "", ms }) => {
    calls.inc({ command, actor, error });
    durations.observe({ command }, ms / 1000);
  });

  const { present } = engine.store;
  gauge("log_position", "The head of the log, as this node knows it.", () => present.head.position);
  gauge(
    "writes_under_way",
    "Writes that are queued or being stored.",
    () => engine.writes.writer.queue.underWay,
  );
  gauge("waiters", "Open waits and streams.", () => engine.waiters.count);
  gauge("nats_lag_commits", "Commits that NATS has not taken yet.", () => bus()?.relayStatus()?.lag ?? 0);
  collectDefaultMetrics({ register: registry });
  return registry;
}
