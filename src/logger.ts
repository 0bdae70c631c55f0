import pino, { type Logger } from "pino";

/** Past this, lines are dropped: a reader of the log that stalls must not stall the server. */
const UNWRITTEN_BYTES = 16 * 1024 * 1024;

/** An error's other fields can hold what people wrote, as Postgres's `detail` does. */
function describeError(error: Error) {
  const { type, message, code, stack } = Object(pino.stdSerializers.err(error));
  return { type, message: message ?? `${error}`, code, stack };
}

/** Lines that cannot be written, as on a full disk, are dropped. Kept, they would hang the process as it exits. */
function stderr() {
  const open = () => {
    const opened = pino.destination({ dest: 2, sync: false, maxLength: UNWRITTEN_BYTES });
    return opened.on("error", ({ code }) => {
      // After a broken pipe, pino has silenced it for good.
      if (opened !== destination || code === "EPIPE") return;
      opened.destroy();
      destination = open();
    });
  };
  let destination = open();
  return { write: (line: string) => destination.write(line) };
}

/** JSON lines on stderr. */
export const serverLogger = (level: string): Logger =>
  pino({ level, serializers: { err: describeError } }, stderr());
