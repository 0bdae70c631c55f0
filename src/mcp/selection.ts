import { invalid, refuse } from "../../domain/errors.ts";
import { READ_ONLY_PATH } from "../../domain/mcp/endpoint.ts";
import { type Tool, tools } from "./tools.ts";

/** Which tools an endpoint serves. */
export interface Selection {
  toolsets: string[];
  writes: boolean;
}

export const TOOLSETS = [...new Set([...tools.values()].flatMap(({ toolsets }) => toolsets))].sort();

/** `named` is a list with commas. */
export function selectionOf(named: string | undefined, writes: boolean): Selection {
  const toolsets = (named || "default").split(",").map((name) => name.trim());
  const unknown = toolsets.find((name) => !TOOLSETS.includes(name));
  if (unknown === undefined) return { toolsets, writes };
  throw invalid("toolsets", `has ${JSON.stringify(unknown)}, which is none of ${TOOLSETS.join(", ")}`);
}

const isAllowed = ({ operation }: Tool, { writes }: Selection) => writes || operation.kind === "read";

const isChosen = (tool: Tool, { toolsets }: Selection) =>
  toolsets.some((name) => tool.toolsets.includes(name));

export const listed = (selection: Selection) =>
  [...tools.values()]
    .filter((tool) => isAllowed(tool, selection) && isChosen(tool, selection))
    .map(({ listing }) => listing);

export function toolCalled(name: string, selection: Selection): Tool {
  const tool = tools.get(name);
  if (!tool) throw refuse("NO_SUCH_TOOL", `There is no tool ${JSON.stringify(name.slice(0, 128))}.`);
  if (!isAllowed(tool, selection)) {
    const ways = `\`rip mcp --enable-writes\`, or another endpoint than ${READ_ONLY_PATH}`;
    throw refuse("NO_SUCH_TOOL", `This connection only reads. ${name} needs ${ways}.`);
  }
  if (isChosen(tool, selection)) return tool;
  const wider = [...selection.toolsets, tool.toolsets[0]].join(",");
  throw refuse("NO_SUCH_TOOL", `${name} needs \`rip mcp --toolsets ${wider}\`, or \`?toolsets=${wider}\`.`);
}
