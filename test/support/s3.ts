import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { S3 } from "@aws-sdk/client-s3";
import { bucketAt } from "../../src/blobs/s3/address.ts";
import { Bucket } from "../../src/blobs/s3/bucket.ts";
import { condaProgram } from "./conda.ts";
import { eventually, freePort, scratch } from "./scratch.ts";

const weed = condaProgram("weed");

/** A reason to skip, where there is one. */
export const withoutS3 = !weed && "SeaweedFS is not installed";

/** Starts a SeaweedFS of its own, on loopback, with one bucket that needs a signature. */
export async function startS3() {
  const directory = scratch();
  const [accessKey, secretKey] = ["riplog", `/${randomUUID()}+`];
  const identities = [{ name: "riplog", credentials: [{ accessKey, secretKey }], actions: ["Admin"] }];
  writeFileSync(join(directory, "s3.json"), JSON.stringify({ identities }));
  const options: Record<string, unknown> = {
    dir: directory,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    "master.telemetry": false,
    "master.peers": "none",
    "master.volumeSizeLimitMB": 256,
    "volume.max": 30,
    "volume.minFreeSpace": "0",
    "filer.localSocket": join(directory, "filer.sock"),
    s3: true,
    "s3.ip.bind": "127.0.0.1",
    "s3.config": join(directory, "s3.json"),
    "s3.localSocket": join(directory, "s3.sock"),
    "s3.port.iceberg": 0,
  };
  for (const part of ["master", "volume", "filer", "s3"]) {
    for (const port of ["port", "port.grpc"]) options[`${part}.${port}`] = await freePort();
  }
  const flags = Object.entries(options).map(([name, value]) => `-${name}=${value}`);
  const child = spawn(`${weed}`, [`-logdir=${directory}`, "server", ...flags], {
    cwd: directory,
    stdio: "ignore",
  });
  child.unref();
  process.prependListener("exit", () => child.kill("SIGKILL"));

  const root = `http://${accessKey}:${encodeURIComponent(secretKey)}@127.0.0.1:${options["s3.port"]}/riplog`;
  const { endpoint, region, credentials } = bucketAt(root);
  const client = new S3({ endpoint, region, credentials, defaultsMode: "standard", forcePathStyle: true });
  const succeeds = (call: Promise<unknown>) => call.then(Boolean, () => false);
  await eventually(() => succeeds(client.createBucket({ Bucket: "riplog" })), "S3 to start");
  await eventually(
    () => succeeds(client.putObject({ Bucket: "riplog", Key: "up", Body: "up" })),
    "S3 to take writes",
  );

  let prefixes = 0;
  return {
    client,
    /** Answers the URL of a new, empty prefix. */
    newUrl: () => `${root}/store-${++prefixes}`,
    /** Every object that Riplog has put under a URL, by key. */
    async objects(url: string) {
      const bucket = new Bucket(bucketAt(url));
      const found = new Map<string, Buffer>();
      for (const folder of ["blobs", "staging", "unsettled"]) {
        for await (const { name } of bucket.list(folder)) {
          const bytes = await bucket.get(`${folder}/${name}`);
          if (bytes) found.set(`${folder}/${name}`, await buffer(bytes));
        }
      }
      bucket.close();
      return found;
    },
  };
}
