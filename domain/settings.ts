import { invalid } from "./errors.ts";

const KIB = 1024;
const MIB = 1024 * KIB;

/** Each limit, with the variable that changes it and its default. */
export const limitSettings = {
  textBytes: { variable: "RIPLOG_MAX_TEXT_BYTES", usual: 50 * MIB },
  uploadBytes: { variable: "RIPLOG_MAX_UPLOAD_BYTES", usual: 1024 * MIB },
  documentBytes: { variable: "RIPLOG_MAX_DOCUMENT_BYTES", usual: 50 * MIB },
  messageBytes: { variable: "RIPLOG_MAX_MESSAGE_BYTES", usual: 256 * KIB },
  rowBytes: { variable: "RIPLOG_MAX_ROW_BYTES", usual: 256 * KIB },
  rowsPerAppend: { variable: "RIPLOG_MAX_ROWS_PER_APPEND", usual: 1000 },
  idsPerBulk: { variable: "RIPLOG_MAX_IDS_PER_BULK", usual: 200 },
  diffBytes: { variable: "RIPLOG_MAX_DIFF_BYTES", usual: 2 * MIB },
  surfaceBytes: { variable: "RIPLOG_MAX_SURFACE_BYTES", usual: 2 * MIB },
  validationMs: { variable: "RIPLOG_MAX_VALIDATION_MS", usual: 15_000 },
  importRows: { variable: "RIPLOG_MAX_IMPORT_ROWS", usual: 1_000_000 },
  columns: { variable: "RIPLOG_MAX_COLUMNS", usual: 1000 },
  jsonValues: { variable: "RIPLOG_MAX_JSON_VALUES", usual: 2_000_000 },
  jsonDepth: { variable: "RIPLOG_MAX_JSON_DEPTH", usual: 64 },
  undoChanges: { variable: "RIPLOG_MAX_UNDO_CHANGES", usual: 50_000 },
  failedEffects: { variable: "RIPLOG_MAX_FAILED_EFFECTS", usual: 10 },
  threadTurns: { variable: "RIPLOG_MAX_THREAD_TURNS", usual: 200 },
};

export type Limits = Record<keyof typeof limitSettings, number>;

/** What decisions and reads need to know about the server that they run in. */
export interface Settings {
  /** The address that users open, with no trailing slash. */
  publicUrl: string;
  /** Both the listen address and the public URL are loopback. */
  loopbackOnly: boolean;
  openRegistration: boolean;
  /** Each `host:port` that effects may reach although it is private. */
  egressAllow: string[];
  /** The other sites whose pages may be MCP clients. */
  mcpOrigins: string[];
  surfaces: {
    /** The origins from which a surface may load scripts, styles, images and fonts. */
    cdns: string[];
    /** The browser that validates them, or `off`. Without it, one is looked for on `searchPath`. */
    chromium?: string;
    searchPath?: string;
  };
  limits: Limits;
  /** How many calls each account may make in a minute at each node, if that is limited. */
  callsPerMinute?: number;
  /** How much each account may store, if that is limited. */
  accountBytes?: number;
}

/** Refuses a size past its limit, and names both the limit and its setting. */
export function assertWithin(
  limits: Limits,
  limit: keyof Limits,
  size: number,
  field: string | (string | number)[],
): void {
  if (size <= limits[limit]) return;
  const unit = limit.endsWith("Bytes") ? "bytes" : "entries";
  const problem = `has ${size} ${unit}, past the limit of ${limits[limit]} (${limitSettings[limit].variable})`;
  throw invalid(field, problem, "PAYLOAD_TOO_LARGE");
}

export const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
