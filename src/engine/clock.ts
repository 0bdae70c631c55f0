let last = { ms: 0, text: "" };

/** A call reads the clock several times, and spelling out a time costs far more than telling it. */
export function systemClock(): string {
  const ms = Date.now();
  if (ms !== last.ms) last = { ms, text: new Date(ms).toISOString() };
  return last.text;
}
