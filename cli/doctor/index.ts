import { success } from "../../domain/envelope.ts";
import { command } from "../command.ts";
import { columns } from "../render.ts";
import { checkConfig, checkModes, checkRequests, checkStore } from "./machine.ts";
import { checkServer } from "./server.ts";

export const doctor = command({
  summary: "Check the settings, the server, your identity and the clock, and say how to fix what is wrong.",
  example: "rip doctor",
  async run({ client }) {
    const config = checkConfig();
    const checks = [config, checkModes()];
    if (config.status === "ok")
      checks.push(...(await checkServer(client)), checkRequests(), await checkStore(client.url.origin));
    const healthy = checks.every(({ status }) => status !== "fail");
    if (!healthy) process.exitCode = 1;
    return success("doctor", { healthy, checks });
  },
  text: ({ checks }) =>
    columns(
      checks.flatMap(({ status, check, message, fix }) => [
        [status, check, message],
        ...(fix ? [["", "", fix]] : []),
      ]),
    ),
});
