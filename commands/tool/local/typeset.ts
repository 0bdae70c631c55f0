import { buffer } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import Pdf from "pdfkit";
import { FACES, stretchesOf } from "./fonts.ts";

const BODY_POINTS = 10.5;
const HEADING_POINTS = [20, 16, 13, 11.5];

/** A stretch is set in pieces, between which the server answers other calls. */
const PIECES = /.{1,2000}(?:\s|$)|.{1,2000}/gsu;

interface Page {
  title: string;
  content: string;
  pageSize?: string;
}

/** A line that starts with one to three `#` is a heading, and one that starts with `-` or `*` is a bullet. */
function blockOf(line: string) {
  const [, hashes = "", rest = line] = /^(#{1,3}) +(.*)$/s.exec(line) ?? [];
  const text = rest.replaceAll("\t", "    ").replace(/^( *)[-*] /, "$1• ");
  return {
    points: (hashes && HEADING_POINTS[hashes.length]) || BODY_POINTS,
    stretches: stretchesOf(text, { strong: hashes !== "", field: "content" }),
  };
}

export async function typeset({ title, content, pageSize = "A4" }: Page) {
  const blocks = [
    { points: HEADING_POINTS[0] ?? 0, stretches: stretchesOf(title, { strong: true, field: "title" }) },
    ...["", ...content.trimEnd().split(/\r\n?|\n/)].map(blockOf),
  ];
  const pdf = new Pdf({ size: pageSize, margin: 64, info: { Title: title, Creator: "Riplog" } });
  let pages = 1;
  pdf.on("pageAdded", () => pages++);
  for (const { name, bytes } of FACES) pdf.registerFont(name, bytes);
  for (const { points, stretches } of blocks) {
    pdf.fontSize(points);
    // A line rises from its baseline, so a heading needs room above it.
    pdf.y += points - BODY_POINTS;
    if (stretches.length === 0) pdf.moveDown();
    const pieces = stretches.flatMap(({ face, text }) =>
      (text.match(PIECES) ?? []).map((piece) => ({ face, piece })),
    );
    for (const [index, { face, piece }] of pieces.entries()) {
      // Faces differ in height, so they are lined up by their baselines.
      const options = { continued: index < pieces.length - 1, baseline: "alphabetic", lineGap: 3 } as const;
      pdf.font(face.name).text(piece, options);
      await nextTurn();
    }
  }
  pdf.end();
  return { bytes: await buffer(pdf), pages };
}
