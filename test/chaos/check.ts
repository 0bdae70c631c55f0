import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { RIP, user } from "../support/rip.ts";
import { MARK } from "./clients.ts";

/** Where the log holds each mark. */
async function marksIn(admin) {
  const options = { env: admin.env(), stdio: ["ignore", "pipe", "inherit"] };
  const found = new Map();
  for await (const line of createInterface(spawn(process.execPath, [RIP, "log", "export"], options).stdout)) {
    const { position, events } = JSON.parse(line);
    for (const mark of new Set(JSON.stringify(events).match(MARK)))
      found.set(mark, [...(found.get(mark) ?? []), position]);
  }
  return found;
}

async function countsShown(desks) {
  const counts = { messages: 0, rows: 0, versions: 0 };
  for (const { account, thread, table, notes } of desks) {
    counts.messages += (await account.ok("thread.get", { thread })).message_count;
    counts.rows += (await account.ok("artifact.get", { artifact: table })).rowCount;
    counts.versions += (await account.ok("artifact.get", { artifact: notes })).versionCount - 1;
  }
  return counts;
}

/** All that is wrong with a store, given what its clients were told. */
export async function problemsWith(server, { desks, positions, kinds, problems: seen }) {
  const admin = user(server);
  const problems = [...seen];
  const stored = await marksIn(admin);
  for (const [mark, position] of positions) {
    const found = stored.get(mark) ?? [];
    if (found.length === 0) problems.push(`${mark} was lost`);
    else if (found.length > 1) problems.push(`${mark} was doubled, at ${found.join(" and ")}`);
    else if (found[0] !== position) problems.push(`${mark} is at ${found[0]}, and not at ${position}`);
  }
  for (const [kind, count] of Object.entries(await countsShown(desks)))
    if (count !== kinds[kind]) problems.push(`Reads show ${count} ${kind}, of ${kinds[kind]} acknowledged`);
  for (const command of ["log verify", "projections verify"]) {
    const { code, stderr } = await admin.rip(command);
    if (code !== 0) problems.push(`${command}: ${stderr}`);
  }
  return problems;
}
