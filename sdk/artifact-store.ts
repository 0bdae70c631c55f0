import { artifacts, type Text } from "./calls.ts";
import { syncing, type Timing } from "./store.ts";

export function artifactStore(key: string, options: Timing & { autosave?: boolean } = {}) {
  let saved: Text = { title: "", type: "text", content: "", version: 0 };
  /** Kept through every failure: it may be the only copy of what somebody typed. */
  let draft: { content: string; baseVersion: number } | undefined;
  let timer: number | undefined;

  async function load() {
    saved = await artifacts.read(key);
  }
  const view = () => ({
    ...saved,
    draft: draft?.content ?? saved.content,
    dirty: draft !== undefined,
    staleVersion: draft !== undefined && draft.baseVersion !== saved.version,
  });
  const { changed, write, forgetFailedWrite, ...store } = syncing(view, load, options);

  async function send(overwrite: boolean) {
    if (!draft) return;
    const { content, baseVersion } = draft;
    try {
      const { version } = await artifacts.saveVersion(key, content, {
        baseVersion: overwrite ? saved.version : baseVersion,
      });
      saved = { ...saved, content, version };
      // Typing may have gone on meanwhile.
      draft = draft && draft.content !== content ? { ...draft, baseVersion: version } : undefined;
    } catch (error) {
      if (Object(error).code === "REVISION_CONFLICT") await load();
      throw error;
    }
  }

  function save({ overwrite = false } = {}) {
    clearTimeout(timer);
    return write(() => send(overwrite));
  }

  return {
    ...store,
    save,
    setDraft(content: string): void {
      const isBackToSaved = content === saved.content && !store.getState().saving;
      draft = isBackToSaved ? undefined : { baseVersion: saved.version, ...draft, content };
      clearTimeout(timer);
      if (options.autosave) timer = setTimeout(save, options.debounceMs ?? 1000);
      changed();
    },
    discard(): void {
      draft = undefined;
      clearTimeout(timer);
      forgetFailedWrite();
    },
  };
}
