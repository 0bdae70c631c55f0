import { buffer } from "node:stream/consumers";
import sql, { raw } from "sql-template-tag";
import { cutPassages } from "../../domain/search/passages.ts";
import { isSearchable, readable } from "../../domain/search/readable.ts";
import type { Blobs } from "../../readmodels/scope.ts";
import { type Progress, passages, type Stale, stale, TITLE } from "../../readmodels/search/tables.ts";
import type { Rows, Stepping } from "../projection.ts";

/** About how much text one step indexes. On the embedded store, everybody else waits for a step. */
const STEP_BYTES = 64 * 1024;

/** What a document costs a step, however short it is. */
const LEAST_BYTES = 256;

/** An uploaded file can be far larger than a text artifact, and is searched only this far. */
const MAX_BYTES = 50 * 1024 * 1024;

/** An artifact's latest mark, with the version that is now its current one, if it has any. */
interface Due extends Stale {
  versionId: string | null;
  mimeType: string;
  sizeBytes: number;
  blobId: string | null;
  inline: Buffer | null;
}

/**
 * Indexes the next piece of each of a few documents. Those that have been read least go first, so a large one
 * holds up no small one. Where a piece ends depends on the document alone, and so do its passages.
 */
export async function indexSome({ db, blobs, rows }: Stepping): Promise<void> {
  const due = await db.query<Due>(sql`
    select id, position, bytes_read as "bytesRead", progress, version_id as "versionId", mime_type as "mimeType",
      size_bytes as "sizeBytes", blob_id as "blobId",
      substring(convert_to(text, 'UTF8') from bytes_read::integer + 1 for ${STEP_BYTES}::integer) as inline
    from (
      select *, sum(greatest(size_bytes - bytes_read, ${LEAST_BYTES})) over (
        order by bytes_read, position, id rows between unbounded preceding and 1 preceding) as bytes_before
      from (
        select distinct id from (
          select id from search_backlog order by bytes_read, position limit ${raw(`${STEP_BYTES / LEAST_BYTES}`)}) as first
      ) as marked
      cross join lateral (
        select position, bytes_read, progress from search_backlog
        where id = marked.id order by position desc limit 1) as latest
      left join lateral (
        select versions.id as version_id, versions.mime_type, size_bytes, blob_id, text
        from artifacts join versions on versions.id = current_version_id
        where artifacts.id = marked.id limit 1) as version on true) as due
    where coalesce(bytes_before, 0) < ${STEP_BYTES}`);

  const finished = [];
  for (const document of due) {
    const count = indexPiece(document, await nextPiece(document, blobs), rows);
    if (count !== undefined) finished.push({ id: document.id, position: document.position, count });
  }
  if (finished.length === 0) return;
  // The arrays let each table be searched by its key, whatever the planner thinks of its size.
  const done = sql`json_to_recordset(${JSON.stringify(finished)}) as done (id uuid, position bigint, count integer)`;
  const ids = finished.map(({ id }) => id);
  await db.query(sql`
    with unmarked as (
      delete from search_backlog as mark using ${done}
      where mark.id = any(${ids}::uuid[]) and mark.id = done.id and mark.position <= done.position)
    delete from search_passages as old using ${done}
    where old.id = any(${ids}::uuid[]) and old.id = done.id and old.number > done.count`);
}

async function nextPiece(
  { versionId, mimeType, blobId, inline, bytesRead }: Due,
  blobs: Blobs,
): Promise<Buffer> {
  if (!versionId || !isSearchable(mimeType)) return Buffer.alloc(0);
  if (!blobId) return inline ?? Buffer.alloc(0);
  try {
    return await buffer(await blobs.open(blobId, { start: bytesRead, end: bytesRead + STEP_BYTES - 1 }));
  } catch (error) {
    // A commit that a replay has yet to reach has erased it, and will mark the artifact again.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return Buffer.alloc(0);
    throw error;
  }
}

/** Answers how many passages the document has, if this piece is its last. */
function indexPiece(document: Due, bytes: Buffer, rows: Rows): number | undefined {
  const { id, position, bytesRead, sizeBytes, mimeType } = document;
  const { number, rest, open }: Progress = document.progress ?? {
    number: TITLE + 1,
    rest: { text: "", section: null },
    open: "",
  };
  const isLast = bytes.length < STEP_BYTES || bytesRead + bytes.length >= Math.min(sizeBytes, MAX_BYTES);
  const length = isLast ? bytes.length : wholeLength(bytes);
  const piece = readable(open + bytes.toString("utf8", 0, length), mimeType ?? "");
  const cuts = cutPassages({ ...rest, text: rest.text + piece.text });
  const left = isLast ? undefined : cuts.pop();
  const kept = cuts.filter(({ text }) => text.trim() !== "");
  kept.forEach((cut, at) => void rows.put(passages, { id, number: number + at, ...cut }));
  if (!left) return number + kept.length - 1;
  const progress = { number: number + kept.length, rest: left, open: piece.open };
  rows.put(stale, { id, position, bytesRead: bytesRead + length, progress });
  return undefined;
}

/** Where a piece can end without splitting a character, an escape or the name of a tag. */
function wholeLength(bytes: Buffer): number {
  const afterBreak = Math.max(...[" ", "\n", ">", ","].map((sign) => bytes.lastIndexOf(sign))) + 1;
  if (afterBreak > bytes.length / 2) return afterBreak;
  return Math.max(
    bytes.findLastIndex((byte) => (byte & 0xc0) !== 0x80),
    bytes.length - 4,
  );
}
