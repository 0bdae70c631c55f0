/** The entries of `record`, with one set, or removed by null. */
export function withEntry<Value>(record: Record<string, Value>, key: string, value: Value | null) {
  const { [key]: _, ...others } = record;
  return value === null ? others : { ...others, [key]: value };
}
