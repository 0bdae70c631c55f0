import { dirname } from "node:path";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import { command, type Group, text, toggle } from "../command.ts";
import { placeWhole } from "../file/save.ts";
import { size } from "../file/size.ts";
import { lines } from "../render.ts";
import { showingProgress } from "./progress.ts";

const engine = () => import("../../src/backup.ts");

export const backup: Group = {
  create: command({
    summary: "Copy the log, its content and its blobs into one file, while the server goes on serving.",
    example: "rip backup create riplog.backup",
    args: ["file"],
    flags: { force: toggle("Replace the file if it exists.") },
    async run({ args: { file }, flags, client }) {
      const { saveBackup, syncPath } = await engine();
      const saved = await placeWhole(file, flags.force, async (draft) => {
        const bytes = await client.call("backup.export", {});
        return showingProgress((progress) => saveBackup(bytes, draft, progress));
      });
      syncPath(dirname(file));
      return success("backup.create", { file, ...saved });
    },
    text: ({ file, commits, hash, sizeBytes }) =>
      lines(
        `Saved ${plural(commits, "commit")} in ${file} (${size(sizeBytes)}), ending in ${hash}`,
        "The master key is not in it, and a restore needs that. Keep a copy elsewhere.",
      ),
  }),
  restore: command({
    summary: "Fill the empty store that `rip serve` would open here, of any kind, from a backup.",
    example: "rip backup restore riplog.backup --data-dir ./data",
    args: ["file"],
    flags: { "data-dir": text("directory", "Where the data is to be; $XDG_DATA_HOME/riplog unless given.") },
    async run({ args: { file }, flags }) {
      const { locationOf, restoreBackup } = await engine();
      const { env } = process;
      const location = locationOf({ ...env, RIPLOG_DATA_DIR: flags["data-dir"] || env.RIPLOG_DATA_DIR });
      const target = { location, masterKey: env.RIPLOG_MASTER_KEY };
      return success(
        "backup.restore",
        await showingProgress((progress) => restoreBackup(file, target, progress)),
      );
    },
    text: ({ commits, hash }) => `Restored and verified ${plural(commits, "commit")}, ending in ${hash}`,
  }),
};

export const masterKey: Group = {
  rotate: command({
    summary: "Change the master key, to RIPLOG_NEW_MASTER_KEY or to a random one. Servers can keep running.",
    example: "rip master-key rotate",
    async run({ client }) {
      const { locate, rotateMasterKey } = await engine();
      const { origin } = client.url;
      const location = locate(origin, process.env);
      if (!location) throw refuse("STORE_NOT_FOUND", `No store is known to have been served at ${origin}.`);
      const rewrap = (keys: { current: string; next: string }) => client.call("master-key.rotate", keys);
      return success("master-key.rotate", await rotateMasterKey(location.dataDir, process.env, rewrap));
    },
    text: ({ keyFile, formerKeyFile }) =>
      lines(
        keyFile
          ? `The new key is in ${keyFile}.`
          : "Set RIPLOG_MASTER_KEY to the new key before any server starts again.",
        `Backups from before now need the former key${formerKeyFile ? `, which is in ${formerKeyFile}` : ""}.`,
      ),
  }),
};
