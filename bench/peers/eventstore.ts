// The tests' stand-in for EventStoreDB, which keeps its stream in memory. Reads never reach it.
const standIn: { startEventStore(): Promise<{ url: string }> } = await import(
  new URL("../../test/support/eventstore.ts", import.meta.url).href
);

process.send?.((await standIn.startEventStore()).url);
