/** The items that share a key, in the order of their first. */
export function groupsOf<Each>(items: Each[], keyOf: (item: Each) => unknown): [Each, ...Each[]][] {
  const groups = new Map<unknown, [Each, ...Each[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
