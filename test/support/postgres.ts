import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import pg from "pg";
import { copyOfTemplate, eventually, findProgram, freePort, scratch } from "./scratch.ts";

/** Debian keeps the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql";
const debianBins = existsSync(DEBIAN)
  ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin"))
  : [];
const initdb = findProgram("initdb", debianBins.reverse());

/** A reason to skip, where there is one. */
export const withoutPostgres = !initdb && "Postgres is not installed";

/** Postgres refuses to run as root. */
const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
const user = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;

function handOver(directory: string) {
  if (user) execFileSync("chown", ["-R", `${user.uid}:${user.gid}`, directory]);
  execFileSync("chmod", ["700", directory]);
}

/** Starts a Postgres of its own on a free port. `settings` are `name=value` pairs. */
export async function startPostgres(settings: string[] = []) {
  if (!initdb) throw new Error(`${withoutPostgres}`);
  const directory = scratch();
  const version = execFileSync(initdb, ["--version"], { encoding: "utf8" }).match(/\d+/)?.[0];
  const create = (empty: string) => {
    handOver(empty);
    const options = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"];
    execFileSync(initdb, ["-D", empty, ...options], { ...user, cwd: empty, stdio: "pipe" });
    return empty;
  };
  await copyOfTemplate(`postgres-${version}`, create, directory);
  handOver(directory);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  const run = async (statement: string) => {
    const client = new pg.Client(urlOf("postgres"));
    await client.connect();
    await client.query(statement).finally(() => client.end());
    return true;
  };
  let child: ChildProcess;
  let databases = 0;
  const postgres = {
    port,
    async start() {
      const options = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", ...settings];
      const program = join(dirname(realpathSync(initdb)), "postgres");
      const args = ["-D", directory, ...options.flatMap((option) => ["-c", option])];
      child = spawn(program, args, { ...user, cwd: directory, stdio: "ignore" });
      child.unref();
      await eventually(() => run("select").catch(() => false), "Postgres to start");
    },
    /** Stops it as a crash would, with no checkpoint. */
    async stop() {
      child.ref();
      if (child.kill("SIGQUIT")) await once(child, "exit");
    },
    /** Answers the URL of a new, empty database. */
    async createDatabase() {
      const name = `riplog_${++databases}`;
      await run(`create database ${name}`);
      return urlOf(name);
    },
  };
  process.prependListener("exit", () => child.kill("SIGQUIT"));
  await postgres.start();
  return postgres;
}
