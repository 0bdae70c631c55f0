import type { EventType, NewEvent } from "../domain/event.ts";
import type { Mint } from "../domain/mint.ts";
import type { World } from "../readmodels/scope.ts";

/** What one area adds to the commit of another's event, whichever command decided that event. */
export interface Cascade {
  after: string;
  follow(data: NewEvent["data"], world: World, mint: Mint): Promise<NewEvent[]>;
}

/** `world` is as the command found it. The events that follow set off no cascade of their own. */
export function cascade<Data, Stored>(
  event: EventType<Data, Stored>,
  follow: (data: Data, world: World, mint: Mint) => Promise<NewEvent[]>,
): Cascade {
  return { after: event.type, follow: (data, world, mint) => follow(data as Data, world, mint) };
}

export async function withCascades(events: NewEvent[], cascades: Cascade[], world: World, mint: Mint) {
  const all = [...events];
  for (const { after, follow } of cascades) {
    for (const { type, data } of events) if (type === after) all.push(...(await follow(data, world, mint)));
  }
  return all;
}
