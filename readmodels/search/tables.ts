import type { Cut } from "../../domain/search/passages.ts";
import { table } from "../table.ts";
import { WORDS_INDEX, wordsColumn } from "./words.ts";

/** The passage that is a title. Those of the content are numbered from 1. */
export const TITLE = 0;

export interface Passage extends Cut {
  /** The artifact or thread. */
  id: string;
  number: number;
}

/** Titles, and the current content of artifacts. Messages are searched in their own table. */
export const passages = table<Passage>("search_passages", {
  columns: { id: "uuid", number: "integer", section: "text", text: "text" },
  key: ["id", "number"],
  computed: wordsColumn("text"),
  indexes: [WORDS_INDEX],
});

/** How far the cutting of a document has come. */
export interface Progress {
  /** The number of the next passage, and as much of it as has been read. */
  number: number;
  rest: Cut;
  /** See `Readable`. */
  open: string;
}

/** The commit at `position` changed an artifact's content, and its passages are not yet up to date. */
export interface Stale {
  id: string;
  position: number;
  bytesRead: number;
  progress: Progress | null;
}

export const stale = table<Stale>("search_backlog", {
  columns: { id: "uuid", position: "bigint", bytesRead: "bigint", progress: "json" },
  key: ["id", "position"],
  indexes: ["(bytes_read, position)"],
});
