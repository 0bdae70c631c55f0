import type { SdkMethod, SdkReply, SdkRequest } from "../domain/surface/protocol.ts";

export type Cells = Record<string, unknown>;

export interface Row {
  id: string;
  data: Cells;
  revision: number;
}

export interface RowQuery {
  filter?: Cells;
  sort?: string;
  limit?: number;
  after?: string;
}

export interface Text {
  title: string;
  type: string;
  content: string;
  version: number;
}

export class SdkError extends Error {
  override name = "SdkError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(`${message} (${code})`);
  }
}

/** A surface holds no credential. It asks the page around it, which calls the server for it. */
async function ask<Data>(method: SdkMethod, input: SdkRequest["input"]): Promise<Data> {
  const { port1, port2 } = new MessageChannel();
  const reply = await new Promise<SdkReply>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    window.top?.postMessage(JSON.parse(JSON.stringify({ method, input })), "*", [port2]);
  });
  port1.close();
  if (!reply.ok) throw new SdkError(reply.error, reply.message);
  return reply.data as Data;
}

const asText = (filter: Cells) =>
  Object.fromEntries(
    Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])),
  );

export const tables = {
  rows: (key: string, { filter = {}, sort, limit, after }: RowQuery = {}) =>
    ask<{ rows: Row[]; nextCursor: string | null }>("rows", {
      key,
      filter: asText(filter),
      sort,
      limit,
      after,
    }),
  patch: (key: string, row: string, data: Cells, { expectedRevision }: { expectedRevision?: number } = {}) =>
    ask<Row>("patch", { key, row, data, expectedRevision }),
  append: (key: string, rows: Cells | Cells[]) => ask<Row[]>("append", { key, rows: [rows].flat() }),
};

export const artifacts = {
  read: (key: string) => ask<Text>("read", { key }),
  saveVersion: (key: string, content: string, { baseVersion }: { baseVersion?: number } = {}) =>
    ask<{ version: number }>("saveVersion", { key, content, baseVersion }),
};
