import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { command, toggle } from "../command.ts";
import { didYouMean, near } from "../suggest.ts";
import { ANSWERED_BY } from "./operations.ts";

/** `agent table rows` names `agent.table-rows`. */
const spoken = (name: string) => name.replace(/[ .-]+/g, ".");

const flags = { event: toggle("Mean the event, where a command has the same name.") };

export const schema = command<object, "name...?", typeof flags>({
  summary:
    "Print the JSON Schema of a command's input and answer, or of an event. With no name, print them all.",
  example: "rip schema artifact publish | jq '.data[\"$defs\"].input'",
  args: ["name...?"],
  flags,
  async run({ args, flags }) {
    const { commands, events } = (await import("../../src/schemas.ts")).schemaDocuments();
    if (args.name.length === 0) return success("schema", { commands, events });
    const documents = flags.event ? events : { ...events, ...commands };
    const asked = args.name.join(".");
    const wanted = spoken(Object.hasOwn(ANSWERED_BY, asked) ? `${ANSWERED_BY[asked]}` : asked);
    const found = Object.entries(documents).find(([name]) => spoken(name) === wanted);
    if (found) return success("schema", found[1]);
    const meant = didYouMean(near(asked, Object.keys(documents)));
    throw refuse("USAGE", `There is no schema ${asked}.${meant}`);
  },
  text: (data) => JSON.stringify(data, null, 2),
});
