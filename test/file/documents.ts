import { crc32, deflateRawSync } from "node:zlib";

/** A PDF with one line of text on each page. */
export function pdf(pages) {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((line, at) => {
      const drawing = line && `BT /F1 12 Tf 72 700 Td (${line}) Tj ET`;
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
        `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + index + trailer, "latin1");
}

export function docx(paragraphs) {
  const body = paragraphs.map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join("");
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return zipOf(
    "word/document.xml",
    `<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`,
  );
}

/** An archive of one file. */
export function zipOf(name, text) {
  const short = (value) => Buffer.from([value & 255, value >> 8]);
  const long = (value) => Buffer.concat([short(value & 65_535), short(value >>> 16)]);
  const [plain, path] = [Buffer.from(text), Buffer.from(name)];
  const packed = deflateRawSync(plain);
  const sizes = [crc32(plain), packed.length, plain.length].map(long);
  const entry = Buffer.concat([...[20, 0, 8, 0, 0].map(short), ...sizes, short(path.length), short(0)]);
  const local = Buffer.concat([long(0x04034b50), entry, path, packed]);
  const central = Buffer.concat([long(0x02014b50), short(20), entry, Buffer.alloc(14), path]);
  const end = [
    long(0x06054b50),
    ...[0, 0, 1, 1].map(short),
    long(central.length),
    long(local.length),
    short(0),
  ];
  return Buffer.concat([local, central, ...end]);
}
