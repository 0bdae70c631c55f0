import { hash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { refuse } from "../../domain/errors.ts";
import type { Download } from "../../readmodels/operation.ts";

const ORIGINAL_BYTES = 32 * 2 ** 20;
const ORIGINAL_PIXELS = 64_000_000;

/** Models scale down whatever is larger. */
const VIEW_SIDE = 1568;
const VIEW_BYTES = 512 * 1024;

const DECODERS = ["Jpeg", "Png", "Webp", "Nsgif"].map((format) => `VipsForeignLoad${format}Buffer`);

export const isPicture = ({ mimeType }: Download) => /^image\/(png|jpeg|webp|gif)$/.test(mimeType);

const unviewable = (why: string) =>
  refuse("UNREADABLE", `The image ${why}. Call again with \`part\` "0" for its bytes.`);

let loading: ReturnType<typeof loadSharp> | undefined;

/** It picks a decoder by the bytes and not by their label, so all the others are turned off. */
async function loadSharp() {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({ operation: DECODERS });
  return sharp;
}

/** A picture small enough for a model: the original where that is, and else a scaled copy. */
export async function viewOf({ body, sizeBytes = 0 }: Download) {
  if (sizeBytes > ORIGINAL_BYTES) {
    if (typeof body !== "string") body.destroy();
    throw unviewable(`is past the limit of ${ORIGINAL_BYTES} bytes`);
  }
  const original = typeof body === "string" ? Buffer.from(body) : await buffer(body);
  loading ??= loadSharp();
  const sharp = await loading;
  try {
    const image = sharp(original, { limitInputPixels: ORIGINAL_PIXELS, autoOrient: true });
    const { format, autoOrient: size } = await image.metadata();
    let side = Math.min(VIEW_SIDE, Math.max(size.width, size.height));
    if (original.length <= VIEW_BYTES && size.width <= side && size.height <= side) {
      // A model's provider refuses a whole conversation over one damaged image.
      await image.stats();
      return described(original, { format, ...size });
    }
    for (; ; side = Math.ceil(side * 0.7)) {
      const scaled = image.clone().resize(side, side, { fit: "inside" }).webp({ effort: 2 });
      const { data, info } = await scaled.toBuffer({ resolveWithObject: true });
      if (data.length <= VIEW_BYTES) return described(data, info);
    }
  } catch {
    throw unviewable(`is damaged, or is past the limit of ${ORIGINAL_PIXELS} pixels`);
  }
}

function described(
  bytes: Buffer,
  { format, width, height }: { format: string; width: number; height: number },
) {
  return { bytes, mimeType: `image/${format}`, width, height, sha256: hash("sha256", bytes) };
}
