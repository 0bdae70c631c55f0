import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { command, type Group } from "../command.ts";
import { inlineText } from "../files.ts";
import { details, lines } from "../render.ts";
import {
  askedOutput,
  CONFIG_FILE,
  frontendUrl,
  LOCAL_ORIGIN,
  serverUrl,
  withConfiguredKey,
  withCurrentAccount,
} from "./config.ts";
import { findCredentials } from "./credentials.ts";
import { configPath } from "./directory.ts";
import { editLocalState } from "./edit.ts";

const overruledBy = (variable: string) =>
  process.env[variable] && `${variable} is set, and takes precedence.`;

const said = ({ message }: { message: string }) => message;

const setUrl = command({
  summary: "Choose the server. Each server has its own keys and its own current account.",
  example: "rip config set-url https://riplog.example.com",
  args: ["url"],
  async run({ args }) {
    const apiUrl = serverUrl(args.url, "The server's address").href.replace(/\/$/, "");
    await editLocalState(({ config }) => {
      // Links hold signed tokens, which must not go on pointing at the last server's pages.
      if (apiUrl !== (config.apiUrl ?? LOCAL_ORIGIN)) config.frontendUrl = undefined;
      config.apiUrl = apiUrl;
    });
    const message = lines(`The server is now ${apiUrl}.`, overruledBy("TOKENRIP_API_URL"));
    return success("config.set-url", { apiUrl, message });
  },
  text: said,
});

const setKey = command({
  summary: "Use an API key at this server, in place of the current account. A key of - is standard input.",
  example: "rip config set-key -",
  args: ["key"],
  async run({ args, client }) {
    const apiKey = (await inlineText(args.key)).trim();
    if (!/^tr_[!-~]+$/.test(apiKey)) throw refuse("USAGE", "An API key begins with tr_, and has no spaces.");
    const { origin } = client.url;
    await editLocalState((state) => {
      state.config = withConfiguredKey(withCurrentAccount(state.config, origin, undefined), origin, apiKey);
    });
    const message = lines(`Saved the key for ${origin}.`, overruledBy("TOKENRIP_API_KEY"));
    return success("config.set-key", { message });
  },
  text: said,
});

const setOutput = command({
  summary:
    "Choose what commands print: json, human, or auto, which gives text to a terminal and JSON to a pipe.",
  example: "rip config set-output json",
  args: ["format"],
  async run({ args: { format } }) {
    if (!["json", "human", "auto"].includes(format))
      throw refuse("INVALID_OUTPUT_FORMAT", `There is no output format ${JSON.stringify(format)}.`);
    await editLocalState(({ config }) => {
      config.preferences = { ...config.preferences, outputFormat: format === "auto" ? undefined : format };
    });
    return success("config.set-output", {
      message: lines(`The output is now ${format}.`, overruledBy("TOKENRIP_OUTPUT")),
    });
  },
  text: said,
});

function keyPhrase(find: () => ReturnType<typeof findCredentials>): string {
  try {
    const found = find();
    return found ? `yes (${found.source})` : "no";
  } catch (error) {
    return `no (${(error as Error).message})`;
  }
}

const show = command({
  summary: "Show the settings in force. The API key itself is never shown.",
  example: "rip config show",
  run: async ({ client: { config, url, globals } }) =>
    success("config.show", {
      apiUrl: url.href.replace(/\/$/, ""),
      frontendUrl: frontendUrl(config),
      apiKey: keyPhrase(() => findCredentials(globals.agent, config, url.origin)),
      outputFormat: askedOutput() ?? "auto",
      configFile: configPath(CONFIG_FILE),
    }),
  text: (shown) =>
    details(shown.configFile, {
      server: shown.apiUrl,
      pages: shown.frontendUrl,
      "API key": shown.apiKey,
      output: shown.outputFormat,
    }),
});

export const config: Group = { show, "set-url": setUrl, "set-key": setKey, "set-output": setOutput };
