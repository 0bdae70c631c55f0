/** Whether a host, as a URL or `--host` spells it, can only be this machine. */
export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

/** As a URL spells one. No domain name is all digits and dots, or has brackets. */
const IP_ADDRESS = /^(\d{1,3}(\.\d{1,3}){3}|\[[\da-f:.]+\])$/i;

/** Whether a server goes by this host. Anyone can point a name at it, but an IP address cannot be pointed anywhere. */
export const answersTo = (host: string, publicUrl: string) =>
  isLoopback(host) || IP_ADDRESS.test(host) || host === new URL(publicUrl).hostname;
