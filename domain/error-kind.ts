/** One entry of the error catalogue. */
export interface ErrorKind {
  /** The HTTP status, from which the CLI also takes its detailed exit code. */
  status: number;
  /** What the caller should do next. */
  fix: string;
  /** The same request, sent again under the same key, may succeed. */
  retryable?: true;
}

export type ErrorKinds = Record<string, ErrorKind>;
