import { Readable } from "node:stream";
import { command, type Group } from "../command.ts";
import { candidates } from "./candidates.ts";
import { SCRIPTS } from "./scripts.ts";

const bare = (text: string) => Readable.from([Buffer.from(text)]);

const script = (shell: keyof typeof SCRIPTS, example: string) =>
  command({ summary: `Print the completions for ${shell}.`, example, run: async () => bare(SCRIPTS[shell]) });

export const completion = (tree: Group): Group => ({
  bash: script("bash", 'eval "$(rip completion bash)"'),
  zsh: script("zsh", 'eval "$(rip completion zsh)"'),
  fish: script("fish", "rip completion fish | source"),
  words: command({
    summary: "Print what may complete the last of these words, as the shells ask at each Tab.",
    example: "rip completion words -- artifact pu",
    args: ["words..."],
    async run({ args }) {
      const found = await candidates(tree, args.words);
      return bare(found.map(([word, meaning]) => `${word}\t${meaning}\n`).join(""));
    },
  }),
});
