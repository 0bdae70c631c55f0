import { percentile } from "./compare.ts";
import { Connection, type Request, type Response } from "./connection.ts";

/** It ends after `seconds` or after `turns`, whichever comes first. */
interface Bounds {
  connections: number;
  seconds: number;
  turns?: number;
}

export interface Figures {
  acknowledged: number;
  failed: number;
  /** Acknowledged turns a second. */
  rate: number;
  /** Milliseconds, of acknowledged turns. */
  p50: number;
  p99: number;
}

/** Answers only a 2xx response. Any other ends the turn as a failure. */
export type Send = (request: Request) => Promise<Response>;

class Refused extends Error {}

/**
 * A closed loop: each connection takes its next turn, of one request or several, when its last is answered.
 * Turns in flight at the end are awaited and counted, so what a server stored can be checked against the count.
 */
export async function load(
  { url }: { url: string },
  { connections, seconds, turns = Number.POSITIVE_INFINITY }: Bounds,
  turn: (send: Send, index: number) => Promise<unknown>,
): Promise<Figures> {
  const latencies: number[] = [];
  const start = performance.now();
  const deadline = start + seconds * 1000;
  let taken = 0;
  let failed = 0;

  async function loop() {
    const connection = new Connection(Number(new URL(url).port));
    const send: Send = async (request) => {
      const response = await connection.send(request);
      if (response.status >= 200 && response.status < 300) return response;
      throw new Refused(`${request.method} ${request.path} answered ${response.status}: ${response.body}`);
    };
    for (let began = performance.now(); began < deadline && taken < turns; began = performance.now()) {
      try {
        await turn(send, taken++);
        latencies.push(performance.now() - began);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        if (failed++ === 0) console.error(error.message);
      }
    }
    connection.close();
  }

  await Promise.all(Array.from({ length: connections }, loop));
  const rate = latencies.length / ((performance.now() - start) / 1000);
  const [p50, p99] = [percentile(latencies, 0.5), percentile(latencies, 0.99)];
  return { acknowledged: latencies.length, failed, rate, p50, p99 };
}
