import type { Figures } from "./load.ts";

type Cell = string | number;

export type Goal = { atLeast: number } | { atMost: number };

const shown = (cell: Cell) =>
  typeof cell === "string"
    ? cell
    : cell.toLocaleString("en", { maximumFractionDigits: cell < 10 ? 2 : cell < 100 ? 1 : 0 });

/** Prints Markdown as the figures come. */
export class Report {
  readonly #goals: { what: string; met: boolean }[] = [];

  heading(text: string): void {
    console.log(`\n## ${text}`);
  }

  note(text: string): void {
    console.log(`\n${text}`);
  }

  /** The first column holds names, and the others figures. */
  table(header: string[], rows: Cell[][]): void {
    const cells = rows.map((row) => row.map(shown));
    const widths = header.map((title, at) =>
      Math.max(3, title.length, ...cells.map((row) => row[at]?.length ?? 0)),
    );
    const rule = widths.map((width, at) => (at === 0 ? "" : ":").padStart(width, "-"));
    const padded = (cell: string, at: number) => cell[at === 0 ? "padEnd" : "padStart"](widths[at] ?? 0);
    console.log(
      `\n${[header, rule, ...cells].map((row) => `| ${row.map(padded).join(" | ")} |`).join("\n")}\n`,
    );
  }

  /** A table of what `load` measured, with a row for each contender. */
  loads(title: string, contenders: Record<string, Figures>): void {
    this.table(
      [title, "a second", "p50 ms", "p99 ms", "failed"],
      Object.entries(contenders).map(([name, { rate, p50, p99, failed }]) => [name, rate, p50, p99, failed]),
    );
  }

  /** Our figure divided by a peer's, and whether that meets its goal, if it has one. */
  ratio(what: string, ratio: number, goal?: Goal): void {
    const figure = `- ${what}: ${ratio.toFixed(2)}x`;
    if (!goal) return void console.log(figure);
    const [met, wanted] =
      "atLeast" in goal
        ? [ratio >= goal.atLeast, `at least ${goal.atLeast}x`]
        : [ratio <= goal.atMost, `at most ${goal.atMost}x`];
    this.#goals.push({ what, met });
    console.log(`${figure} (goal ${wanted}: ${met ? "met" : "MISSED"})`);
  }

  conclude(): void {
    this.note(`${this.#goals.filter(({ met }) => met).length} of ${this.#goals.length} goals met.`);
  }
}
