import { type Cells, type Row, type RowQuery, tables } from "./calls.ts";
import { syncing, type Timing } from "./store.ts";

interface Edit {
  rowId: string;
  data: Cells;
  /** Set while the edit waits for more to join it. */
  timer?: number;
}

export function tableStore(key: string, options: RowQuery & Timing = {}) {
  let saved: Row[] = [];
  let nextCursor: string | null = null;
  /** Shown over the saved rows until the server has answered. Dropping one that failed is the rollback. */
  const edits = new Set<Edit>();

  const edited = (row: Row): Row => {
    const own = [...edits].filter(({ rowId }) => rowId === row.id).map(({ data }) => data);
    return own.length > 0 ? { ...row, data: Object.assign({}, row.data, ...own) } : row;
  };
  async function load() {
    ({ rows: saved, nextCursor } = await tables.rows(key, options));
  }
  const view = () => ({ rows: saved.map(edited), nextCursor, dirty: edits.size > 0 });
  const { changed, write, forgetFailedWrite: _, ...store } = syncing(view, load, options);
  const waiting = () => [...edits].filter(({ timer }) => timer !== undefined);

  function send(edit: Edit) {
    clearTimeout(edit.timer);
    edit.timer = undefined;
    return write(async () => {
      const row = await tables.patch(key, edit.rowId, edit.data).finally(() => edits.delete(edit));
      saved = saved.map((each) => (each.id === row.id ? row : each));
    });
  }

  return {
    ...store,
    patch(rowId: string, data: Cells): void {
      const edit = waiting().find((each) => each.rowId === rowId) ?? { rowId, data: {} };
      clearTimeout(edit.timer);
      Object.assign(edit.data, data);
      edit.timer = setTimeout(() => send(edit), options.debounceMs ?? 300);
      edits.add(edit);
      changed();
    },
    flush: async () => (await Promise.all(waiting().map(send))).every(Boolean),
    async append(rows: Cells | Cells[]) {
      const added = await write(async () => void (await tables.append(key, rows)));
      if (added) await store.refresh();
      return added;
    },
  };
}
