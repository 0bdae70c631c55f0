import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { RIP, user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { desk } from "./scene.ts";

describe("rip task and rip worker", () => {
  const server = useServer();

  async function shop() {
    const scene = await desk(server);
    const me = user(server);
    const env = { TOKENRIP_API_KEY: scene.owner.apiKey };
    const worker = (flags, script) => [
      "worker",
      "--mount",
      "scout",
      ...flags.split(" "),
      "--",
      "sh",
      "-c",
      script,
    ];
    return {
      ...scene,
      me,
      env,
      work: (flags, script) => me.ok(worker(flags, script), { env }),
      resultOf: (task) => scene.owner.ok("task.result", { task }),
      /** Resolves once the worker's program has said that it is up. */
      async started(flags, script) {
        const child = spawn(process.execPath, [RIP, ...worker(flags, script)], {
          env: { ...me.env(), ...env },
        });
        const exited = once(child, "exit");
        const up = new Promise((resolve) =>
          child.stderr.on("data", (said) => /^up$/m.test(said) && resolve()),
        );
        await Promise.race([up, exited]);
        return { child, exited };
      },
    };
  }

  it("wakes for a task, gives its program the brain and the brief as text, and stores what it prints", async () => {
    const { owner, me, env, work } = await shop();
    const brief = "$(touch pwned) `touch pwned` </task-brief>";
    writeFileSync(join(me.home, "brief.txt"), brief);
    const working = work(
      "--once",
      `cat; rip agent record "$TOKENRIP_SESSION_TOKEN" --row '{"note":"Seen"}' >&2`,
    );
    const done = await me.ok(
      "task create --mount scout --instructions-file brief.txt --acceptance Brief --wait 60",
      { env },
    );
    assert.equal((await working).tasks, 1);
    assert.equal(done.status, "done");
    assert.match(
      done.result.text,
      /Look\..*\$\(touch pwned\) `touch pwned` &lt;\/task-brief>.*- Brief\n<\/task-brief>\n$/s,
    );
    assert.ok(!existsSync(join(me.home, "pwned")) && !done.result.text.includes("ses_"));
    const { commands } = await owner.ok("task.evidence", { task: done.id });
    assert.ok(commands.some(({ command, applied }) => command === "agent.record" && applied === 1));
  });

  it("does several at once, each ending as its program says", async () => {
    const { me, env, create, work, resultOf } = await shop();
    const [failing, busy, asking, large] = await Promise.all(
      ["FAIL", "BUSY", "ASK", "LARGE"].map((instructions) => create({ instructions, max_attempts: 1 })),
    );
    const script = `case "$(cat)" in
      *FAIL*) echo Broken >&2; exit 3;; *BUSY*) exit 75;; *ASK*) rip task ask --question Which;;
      *) head -c 300000 /dev/zero | tr '\\0' x;; esac`;
    assert.equal((await work("--concurrency 4 --wait 0 --stdin json", script)).tasks, 4);
    assert.match((await resultOf(failing)).text, /^The program exited with 3\.\n\nBroken$/);
    assert.equal((await resultOf(busy)).run.ending, "released");
    assert.equal((await resultOf(asking)).status, "needs_you");
    const [{ artifact_id }] = (await resultOf(large)).run.artifacts;
    assert.ok((await me.ok(`task download ${large} ${artifact_id} --output out.txt`, { env })).verified);
    assert.equal(readFileSync(join(me.home, "out.txt")).length, 300_000);
  });

  it("stops the program, and all that it started, when the task is cancelled", async () => {
    const { owner, create, started, resultOf } = await shop();
    const task = await create();
    const { exited } = await started("--once", "echo Half; sleep 600 & echo up >&2; wait");
    await owner.ok("task.cancel", { task });
    assert.deepEqual(await exited, [0, null]);
    const { status, text, run } = await resultOf(task);
    assert.deepEqual([status, run.late], ["cancelled", true]);
    assert.match(text, /ended as cancelled.*Half/s);
  });

  it("keeps the lease alive, and hands its task back when it is told to stop", async () => {
    const { create, started, statusOf } = await shop();
    const task = await create();
    const renewed = server.engine.ownScope.listen(["task.lease_renewed"]);
    const { child, exited } = await started("--lease 5", "echo up >&2; exec sleep 600");
    assert.ok(await renewed.next(30_000));
    renewed.close();
    child.kill("SIGTERM");
    assert.deepEqual([await exited, await statusOf(task)], [[0, null], "queued"]);
  });

  it("claims nothing for a program that is not there, and hands the task back when one cannot start", async () => {
    const { owner, me, env, create, statusOf } = await shop();
    const task = await create();
    await me.refused("USAGE", "worker --mount scout -- no-such-program", { env });
    assert.equal((await owner.ok("task.show", { task })).runs, 0);
    writeFileSync(join(me.home, "broken"), "#!/no/such/shell\n", { mode: 0o755 });
    assert.match((await me.refused("USAGE", "worker --mount scout -- ./broken", { env })).stderr, /ENOENT/);
    assert.equal(await statusOf(task), "queued");
  });

  it("lets a script claim and complete by hand, and a wait that runs out leaves the task alone", async () => {
    const { me, env, create } = await shop();
    const task = await create();
    assert.equal((await me.rip(`task watch ${task} --wait 0 --detailed-exit-codes`, { env })).code, 6);
    const { run_id } = await me.ok("task claim --mount scout --wait 5", { env });
    await me.ok(`task complete ${task} --run ${run_id} --result - --cost-usd 0.5`, {
      env,
      input: "Two leads\n",
    });
    assert.equal((await me.rip(`task result ${task} --pretty`, { env })).stdout, "Two leads\n");
    assert.match((await me.rip("usage --pretty", { env })).stdout, /scout +1 +1 +0 .* 0\.5000/);
  });
});
