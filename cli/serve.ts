import type { Server } from "../src/serve.ts";
import { command, text } from "./command.ts";
import { LOCAL_ORIGIN } from "./config/config.ts";
import { lines } from "./render.ts";

export const serve = command({
  summary: "Run the server, on the embedded store unless RIPLOG_DATABASE_URL is set.",
  example: "rip serve --port 7447 --data-dir ./data",
  flags: {
    host: text("host", "The address to listen on; 127.0.0.1 unless given."),
    port: text("port", "The port to listen on; 7447 unless given."),
    "data-dir": text("directory", "Where the data is kept; $XDG_DATA_HOME/riplog unless given."),
    "public-url": text("url", "The address at which others reach the server."),
  },
  async run({ flags }) {
    const server = await (await import("../src/serve.ts")).serve(flags, process.env);
    const stopped = new Promise((stop) => process.on("SIGINT", stop).on("SIGTERM", stop));
    console.log(welcome(server));
    await stopped;
    await server.close();
    return undefined;
  },
});

function welcome({ url, storage, setupUrl }: Server): string {
  return lines(
    `Riplog is serving ${url}`,
    `Its data is in ${storage}`,
    setupUrl && `\nTo become its admin, open this link, and keep it from your agents:\n\n  ${setupUrl}`,
    "\nIn another terminal:\n",
    process.env.npm_lifecycle_event === "start" && "  npm link    # once, to put rip on your PATH",
    url !== LOCAL_ORIGIN && `  export TOKENRIP_API_URL=${url}`,
    "  rip account create --alias scout",
    '  rip artifact publish --type markdown --title Hello --content "# Hello" --alias hello',
    "  rip audit",
  );
}
