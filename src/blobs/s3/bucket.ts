import { Readable } from "node:stream";
import { paginateListObjectsV2, S3, S3ServiceException } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { Refusal, refuse } from "../../../domain/errors.ts";
import type { ByteRange } from "../../../readmodels/scope.ts";
import type { BucketAddress } from "./address.ts";

// The version is pinned to one that supports Node 20, and the notice would break up the server's JSON log.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

const PART_BYTES = 8 * 1024 * 1024;

export interface Listed {
  /** Its key, less the folder that was listed. */
  name: string;
  sizeBytes: number;
  modified: Date;
}

/** The objects under a prefix of a bucket. Whatever S3 fails at is a retryable `UNAVAILABLE`. */
export class Bucket {
  readonly #client: S3;

  /** Everything is spelled out, so the client looks for no profile and no instance metadata. */
  constructor(private readonly address: BucketAddress) {
    const { endpoint, region, credentials } = address;
    const agent = { keepAlive: true, maxSockets: Infinity };
    this.#client = new S3({
      endpoint,
      region,
      credentials,
      defaultsMode: "standard",
      forcePathStyle: true,
      useDualstackEndpoint: false,
      useFipsEndpoint: false,
      // Not every server knows the newer checksums.
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      // A download holds its socket for as long as its reader takes, so a cap would let slow ones stop all else.
      requestHandler: {
        httpAgent: agent,
        httpsAgent: agent,
        connectionTimeout: 5000,
        requestTimeout: 60_000,
        throwOnRequestTimeout: true,
      },
    });
  }

  async put(key: string, body: Buffer): Promise<void> {
    await this.#client.putObject({ ...this.#at(key), Body: body }).catch(unavailable);
  }

  /** Holds a few parts in memory, however long the bytes go on. */
  async upload(key: string, bytes: AsyncIterable<Buffer>): Promise<void> {
    const params = { ...this.#at(key), Body: Readable.from(bytes, { objectMode: false }) };
    const upload = new Upload({ client: this.#client, params, partSize: PART_BYTES, queueSize: 2 });
    await upload.done().catch(unavailable);
  }

  /** Nothing, when there is no such object. A range that starts past its end is empty. */
  async get(key: string, range?: ByteRange): Promise<Readable | undefined> {
    try {
      const Range = range && `bytes=${range.start}-${range.end}`;
      return (await this.#client.getObject({ ...this.#at(key), Range })).Body as Readable;
    } catch (error) {
      const name = error instanceof S3ServiceException && error.name;
      if (name === "NoSuchKey") return undefined;
      return name === "InvalidRange" ? Readable.from([]) : unavailable(error);
    }
  }

  async copy(from: string, to: string): Promise<void> {
    const source = this.#at(from);
    const CopySource = `${source.Bucket}/${source.Key}`;
    await this.#client.copyObject({ ...this.#at(to), CopySource }).catch(unavailable);
  }

  async remove(key: string): Promise<void> {
    await this.#client.deleteObject(this.#at(key)).catch(unavailable);
  }

  /** Removes the parts of an upload whose process died, which no listing of objects shows. */
  async abandonUploads(key: string): Promise<void> {
    const at = this.#at(key);
    const { Uploads = [] } = await this.#client
      .listMultipartUploads({ Bucket: at.Bucket, Prefix: at.Key })
      .catch(unavailable);
    for (const { Key, UploadId } of Uploads) {
      if (Key === at.Key) await this.#client.abortMultipartUpload({ ...at, UploadId }).catch(unavailable);
    }
  }

  /** Those in a folder whose names begin with `start`, in the order of their keys. */
  async *list(folder: string, start = ""): AsyncGenerator<Listed> {
    const { Bucket, Key: Prefix } = this.#at(`${folder}/`);
    try {
      for await (const { Contents = [] } of paginateListObjectsV2(
        { client: this.#client },
        { Bucket, Prefix: Prefix + start },
      )) {
        for (const { Key = "", Size = 0, LastModified = new Date() } of Contents)
          yield { name: Key.slice(Prefix.length), sizeBytes: Size, modified: LastModified };
      }
    } catch (error) {
      unavailable(error);
    }
  }

  close(): void {
    this.#client.destroy();
  }

  #at(key: string) {
    return { Bucket: this.address.bucket, Key: this.address.prefix + key };
  }
}

function unavailable(cause: unknown): never {
  if (cause instanceof Refusal) throw cause;
  const { name, code = name } = cause as NodeJS.ErrnoException;
  throw Object.assign(refuse("UNAVAILABLE", `S3 is unavailable: ${code}.`), { cause });
}
