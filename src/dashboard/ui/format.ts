export const shortId = (id: string) => (id.length > 16 ? `${id.slice(0, 8)}…${id.slice(-4)}` : id);

export const nameOf = ({ alias, agent_id }: { alias?: string | null; agent_id: string }) =>
  alias ?? shortId(agent_id);

export const count = (amount: number, noun: string, plural = `${noun}s`) =>
  `${amount.toLocaleString()} ${amount === 1 ? noun : plural}`;

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${+(bytes / 1024 ** power).toFixed(1)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

export const dollars = (amount: number) =>
  amount.toLocaleString("en", {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: amount < 1 ? 4 : 2,
  });

/** The address, if it is one that is safe to link to. */
export const webAddress = (text: unknown) =>
  typeof text === "string" && /^https?:\/\//i.test(text) ? text : undefined;
