// Reads a document from standard input, and sends its text to the process that forked it.
import { buffer } from "node:stream/consumers";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import type { DocumentFormat } from "../../domain/file/media.ts";

const MAX_MEMORY_MIB = 512;

export type Extraction = { text: string } | { reason: string };

const readers: Record<DocumentFormat, (bytes: Uint8Array) => Promise<string>> = {
  async pdf(bytes) {
    const { extractText, getDocumentProxy } = await import("unpdf");
    const document = await getDocumentProxy(bytes, { isEvalSupported: false, verbosity: 0 });
    return (await extractText(document)).text.join("\n\n");
  },
  async docx(bytes) {
    const { default: mammoth } = await import("mammoth");
    return (await mammoth.extractRawText({ buffer: Buffer.from(bytes) })).value;
  },
};

async function extract(format: DocumentFormat, bytes: Uint8Array): Promise<Extraction> {
  const name = format.toUpperCase();
  try {
    const text = (await readers[format](bytes)).replaceAll("\0", "").toWellFormed().trim();
    return text
      ? { text: `${text}\n` }
      : { reason: `The ${name} holds no text; it may be scanned pictures.` };
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException")
      return { reason: "The PDF is locked with a password." };
    return { reason: `The file is damaged or locked, or is not a ${name}.` };
  }
}

// The parsers block their thread and allocate outside the heap, so another thread has to watch the memory.
if (isMainThread) {
  const answer = (extraction: Extraction) => process.send?.(extraction);
  const tooLarge = () => answer({ reason: `Reading it takes more than ${MAX_MEMORY_MIB} MiB of memory.` });
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  const bytes = new Uint8Array(await buffer(process.stdin));
  new Worker(new URL(import.meta.url), {
    workerData: { format: process.argv[2], bytes },
    transferList: [bytes.buffer],
  })
    .on("message", answer)
    .on("error", tooLarge);
  setInterval(() => process.memoryUsage.rss() > MAX_MEMORY_MIB * 2 ** 20 && tooLarge(), 25);
} else {
  parentPort?.postMessage(await extract(workerData.format, workerData.bytes));
}
