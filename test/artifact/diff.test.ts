import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { diffRows, diffWords } from "../../domain/artifact/diff.ts";

const plenty = () => 60_000;
const none = () => 0;
const shown = (pieces) =>
  pieces.map(({ op, value }) => `${{ equal: "=", insert: "+", delete: "-" }[op]}${value}`);
const without = (op, pieces) => pieces.flatMap((piece) => (piece.op === op ? [] : piece.value)).join("");

describe("comparing versions", () => {
  it("gives segments from which both texts can be rebuilt, with or without time", () => {
    const text = fc.string({ unit: fc.constantFrom("a", "b", "é", "会", "😀", " ", "\n", "\r\n", ".") });
    const property = fc.property(text, text, fc.constantFrom(plenty, none), (before, after, msLeft) => {
      const { segments } = diffWords(before, after, msLeft);
      assert.deepEqual([without("insert", segments), without("delete", segments)], [before, after]);
      assert.ok(segments.every(({ value }) => value !== "" && value.isWellFormed()));
    });
    fc.assert(property, { seed: 7447, numRuns: 300 });
  });

  it("marks whole words, in any script", () => {
    const { segments, stats } = diffWords("один café\n明日の会議", "один cafés now\n今日の会議", plenty);
    assert.deepEqual(shown(segments), ["=один ", "-café", "+cafés now", "=\n", "-明", "+今", "=日の会議"]);
    assert.deepEqual(stats, { added: 3, removed: 2 });
  });

  it("says so when time ran out", () => {
    const { segments, minimal } = diffWords("a b", "a c", none);
    assert.deepEqual([shown(segments), minimal], [["-a b", "+a c"], false]);
    assert.equal(diffWords("a b", "a c", plenty).minimal, true);
  });

  it("compares CSV by row, whatever its line endings and the line breaks in its cells", () => {
    const before = '\uFEFFid,n\r\n1,"a ""b"",\nc"\r\n2,5" disk\r\n3,7" disk\r\n';
    const { rows, stats } = diffRows(before, 'id,n\n1,"a ""b"",\nc"\n3,7" disk\n4,d', plenty);
    assert.deepEqual(shown(rows), ["=id,n", '=1,"a ""b"",\nc"', '-2,5" disk', '=3,7" disk', "+4,d"]);
    assert.deepEqual(stats, { added: 1, removed: 1 });
  });
});
