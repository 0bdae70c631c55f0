import Type from "typebox";
import { shaped } from "../../../domain/problems.ts";
import { Fields, Line } from "../../../domain/schema.ts";
import { oneLine } from "../../../domain/text.ts";
import { storeFile } from "../../artifact/store.ts";
import type { Maker } from "./maker.ts";

const Args = Fields({
  title: Line(200),
  content: Type.String({ minLength: 1, maxLength: 100_000 }),
  pageSize: Type.Optional(Type.Enum(["A4", "LETTER"])),
});

export const pdfGenerate: Maker = async (args, scope) => {
  const given = shaped(Args, args, "args");
  const title = oneLine("title", given.title);
  const { typeset } = await import("./typeset.ts");
  const { bytes, pages } = await typeset({ ...given, title });
  return {
    file: { title, held: await storeFile(bytes, "application/pdf", scope) },
    result: { pages, size_bytes: bytes.length },
    cells: { status: "generated", title, pages },
  };
};
