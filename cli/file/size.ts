export function size(bytes: number): string {
  const step = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 3);
  return `${(bytes / 1024 ** step).toFixed(step && 1)} ${["B", "KiB", "MiB", "GiB"][step]}`;
}
