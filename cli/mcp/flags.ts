import { text, toggle } from "../command.ts";

export const selectionFlags = {
  "enable-writes": toggle("Serve the tools that write, too."),
  toolsets: text("names", "Which tools to serve, such as default,workspace or all."),
};
