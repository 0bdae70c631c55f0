import sql from "sql-template-tag";

/** The log, the vault and the head: the stored format. */
export const LOG_SCHEMA = "riplog";
/** The read models, which are disposable. */
export const VIEWS_SCHEMA = "riplog_views";
/** Read models while they are being rebuilt. */
export const ASIDE_SCHEMA = "riplog_aside";
/** Read models that have been replaced, until they are dropped. */
export const RETIRED_SCHEMA = "riplog_retired";

/** A select-list item that makes bare table names mean the read models in `schema`. */
export const useViews = (schema: string, span: "session" | "transaction") =>
  sql`set_config('search_path', ${`${schema}, ${LOG_SCHEMA}`}, ${span === "transaction"})`;
