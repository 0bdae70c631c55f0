/** The one spelling of `host:port`, as a URL would give the host. Undefined when it is no such thing. */
export function destination(text: string): string | undefined {
  const [, host, port] = /^([^\s/\\?#@:*]+|\[[\da-f:.]+\]):(\d{1,5})$/i.exec(text) ?? [];
  if (!host || !URL.canParse(`http://${text}`)) return undefined;
  return `${new URL(`http://${host}`).hostname}:${Number(port)}`;
}

/** Without the brackets that a URL puts around an IPv6 address. */
export const bareHost = (host: string) => host.replace(/^\[(.*)\]$/, "$1");

export const destinationOf = (host: string, port: number) =>
  destination(host.includes(":") ? `[${bareHost(host)}]:${port}` : `${host}:${port}`);
