import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { serverConfig } from "../../src/settings.ts";
import { condaProgram } from "../support/conda.ts";
import { ROOT, scratch } from "../support/scratch.ts";

const compose = condaProgram("docker-compose");
const SECRETS = { RIPLOG_MASTER_KEY: "ab".repeat(32), POSTGRES_PASSWORD: "p@ss/word" };

const config = (env, ...options) =>
  spawnSync(compose, ["--env-file", "/dev/null", ...options, "config", "--format", "json"], {
    cwd: ROOT,
    env: { HOME: scratch(), ...env },
    encoding: "utf8",
  });

describe("docker-compose.yml", { skip: !compose && "docker-compose is not installed" }, () => {
  it("has no default for a secret", () => {
    for (const name of Object.keys(SECRETS)) {
      const { status, stderr } = config({ ...SECRETS, [name]: "" });
      assert.notEqual(status, 0);
      assert.match(stderr, new RegExp(name));
    }
  });

  it("gives Riplog any setting that is in .env", () => {
    const project = scratch();
    writeFileSync(join(project, ".env"), "RIPLOG_RATE_LIMIT=600\n");
    const { stdout } = config(SECRETS, "-f", "docker-compose.yml", "--project-directory", project);
    assert.equal(
      serverConfig({}, JSON.parse(stdout).services.riplog.environment).settings.callsPerMinute,
      600,
    );
  });

  it("adds Chromium when asked, and still no capability", () => {
    const { stdout } = config(SECRETS, "-f", "docker-compose.yml", "-f", "docker-compose.chromium.yml");
    const { build, cap_drop, security_opt } = JSON.parse(stdout).services.riplog;
    assert.deepEqual([build.context, build.args, cap_drop], [ROOT, { WITH_CHROMIUM: "true" }, ["ALL"]]);
    assert.deepEqual(security_opt, ["no-new-privileges:true", "seccomp=unconfined"]);
  });

  it("publishes only Riplog, on loopback, with settings that it accepts and stores that are kept and checked", () => {
    const { stdout, stderr } = config(SECRETS);
    assert.equal(stderr, "");
    const { riplog, ...stores } = JSON.parse(stdout).services;
    assert.deepEqual(
      riplog.ports.map(({ host_ip }) => host_ip),
      ["127.0.0.1"],
    );
    const { location, natsUrl } = serverConfig({}, riplog.environment);
    const hosts = [location.eventStoreUrl, natsUrl, location.databaseUrl].map((url) => new URL(url).hostname);
    assert.deepEqual(hosts, Object.keys(stores));
    for (const [name, { ports, volumes, healthcheck }] of Object.entries(stores)) {
      assert.deepEqual([ports, volumes.length, healthcheck.test[0]], [undefined, 1, "CMD"], name);
      assert.equal(riplog.depends_on[name].condition, "service_healthy");
    }
  });
});
