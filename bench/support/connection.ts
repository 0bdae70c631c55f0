import { connect, type Socket } from "node:net";

export interface Request {
  method: string;
  path: string;
  headers?: Record<string, string>;
  /** JSON text. */
  body?: string;
}

export interface Response {
  status: number;
  body: Buffer;
}

const SILENCE_MS = 30_000;
const NOTHING = Buffer.alloc(0);

/**
 * A keep-alive connection to a port on this machine, with one request in flight. It shares the cores with the
 * servers, and `node:http` would cost a good part of what they do, so it reads only answers of a stated length.
 */
export class Connection {
  readonly #socket: Socket;
  #received: Buffer = NOTHING;
  #waiting?: { resolve(response: Response): void; reject(error: Error): void };

  constructor(
    private readonly port: number,
    silenceMs = SILENCE_MS,
  ) {
    this.#socket = connect({ host: "127.0.0.1", port, noDelay: true, timeout: silenceMs })
      .on("data", (bytes) => this.#read(bytes))
      .on("timeout", () => this.#socket.destroy(new Error("The server went silent.")))
      .on("error", (error) => this.#waiting?.reject(error))
      .on("close", () => this.#waiting?.reject(new Error("The server closed the connection.")));
  }

  send({ method, path, headers, body }: Request): Promise<Response> {
    let head = `${method} ${path} HTTP/1.1\r\nhost: 127.0.0.1:${this.port}\r\n`;
    for (const name in headers) head += `${name}: ${headers[name]}\r\n`;
    if (body) head += `content-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}\r\n`;
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#socket.write(`${head}\r\n${body ?? ""}`, (error) => error && reject(error));
    });
  }

  close(): void {
    this.#socket.destroy();
  }

  #read(bytes: Buffer): void {
    const received = this.#received.length > 0 ? Buffer.concat([this.#received, bytes]) : bytes;
    this.#received = received;
    const headEnd = received.indexOf("\r\n\r\n");
    if (headEnd < 0) return;
    const head = received.toString("latin1", 0, headEnd);
    if (/^transfer-encoding:/im.test(head)) {
      this.#socket.destroy(new Error("An answer came in chunks."));
      return;
    }
    const body = received.subarray(headEnd + 4);
    if (body.length < Number(/^content-length: (\d+)/im.exec(head)?.[1] ?? 0)) return;
    this.#received = NOTHING;
    this.#waiting?.resolve({ status: Number(head.slice(9, 12)), body });
  }
}
