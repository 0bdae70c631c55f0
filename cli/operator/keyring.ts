import type { Profile } from "./profiles.ts";

/** Nothing, where there is no keyring, or it is locked. A login is then not kept anywhere. */
async function withEntry<Result>({ id }: Profile, use: (entry: import("@napi-rs/keyring").Entry) => Result) {
  try {
    const { Entry } = await import("@napi-rs/keyring");
    // Linux would otherwise fall back on the kernel's keys, which no password locks and a logout loses.
    return use(new Entry("riplog", id, { linux: { store: "secret-service" } }));
  } catch {
    return undefined;
  }
}

export const keptLogin = async (profile: Profile) =>
  (profile.kept && (await withEntry(profile, (entry) => entry.getPassword()))) || undefined;

/** Answers whether it was kept. */
export async function keepLogin(profile: Profile, token: string): Promise<boolean> {
  const stored = await withEntry(profile, (entry) => {
    entry.setPassword(token);
    return entry.getPassword();
  });
  return stored === token;
}

export const dropLogin = (profile: Profile) => withEntry(profile, (entry) => entry.deletePassword());
