import { refuse } from "../../../domain/errors.ts";

export interface BucketAddress {
  endpoint: string;
  region: string;
  bucket: string;
  /** Empty, or ending in a slash. */
  prefix: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
}

const PATH = /^\/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])((?:\/[\w.-]+)*)\/?$/;

/** Reads RIPLOG_S3_URL. Its refusal does not repeat the URL, which holds a secret. */
export function bucketAt(text: string): BucketAddress {
  try {
    const { protocol, origin, pathname, username, password, searchParams } = new URL(text);
    const [, bucket, folder = ""] = PATH.exec(pathname) ?? [];
    const understood = [...searchParams.keys()].every((name) => name === "region");
    if (/^https?:$/.test(protocol) && bucket && username && password && understood) {
      return {
        endpoint: origin,
        region: searchParams.get("region") || "us-east-1",
        bucket,
        prefix: folder && `${folder.slice(1)}/`,
        credentials: {
          accessKeyId: decodeURIComponent(username),
          secretAccessKey: decodeURIComponent(password),
        },
      };
    }
  } catch {
    // It is no URL, or its escapes are malformed.
  }
  throw refuse(
    "INVALID_SETTING",
    "RIPLOG_S3_URL must be like https://KEY:SECRET@host/bucket/prefix?region=eu-west-1, with the secret percent-encoded.",
  );
}
