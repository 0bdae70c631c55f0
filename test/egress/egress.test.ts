import assert from "node:assert/strict";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { isPublic } from "../../src/egress/address.ts";
import { guardedEgress } from "../../src/egress/egress.ts";
import { serverConfig } from "../../src/settings.ts";

async function listen(handle) {
  const server = createServer(handle);
  const seen = { connections: 0, port: 0, server };
  server.on("connection", () => seen.connections++);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  after(() => server.close().closeAllConnections());
  seen.port = server.address().port;
  return seen;
}

const send = (allowed, url, more) =>
  guardedEgress(allowed).request({
    url,
    method: "POST",
    body: "hi",
    timeoutMs: 30_000,
    maxBytes: 8,
    ...more,
  });

const sendTo = ({ port }, more) => send([`127.0.0.1:${port}`], `http://127.0.0.1:${port}/secret?a=1`, more);

test("only addresses on the open internet are public", () => {
  const closed = `0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.0.9 172.31.0.1 192.168.0.1 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1 ff02::1`;
  for (const address of closed.split(/\s+/)) assert.equal(isPublic(address), false, address);
  for (const address of ["93.184.216.34", "172.32.0.1", "::ffff:93.184.216.34", "2606:2800:220:1::1"])
    assert.equal(isPublic(address), true, address);
});

test("a private address is refused however it is spelled, unless its host and port are allowed", async () => {
  const target = await listen((request, response) => request.pipe(response.setHeader("x-path", request.url)));
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    const { outcome, reason } = await send(
      [`127.0.0.1:${target.port + 1}`],
      `http://${host}:${target.port}/`,
    );
    assert.deepEqual([outcome, reason], ["not_sent", "blocked"], host);
  }
  assert.equal((await guardedEgress([]).pin("localhost", target.port)).reason, "blocked");
  assert.equal(target.connections, 0);

  const answer = await sendTo(target);
  assert.deepEqual([answer.status, `${answer.body}`, answer.headers["x-path"]], [200, "hi", "/secret?a=1"]);
  assert.equal((await send([`localhost:${target.port}`], `http://LOCALHOST:${target.port}`)).status, 200);
  const pinned = await guardedEgress([`127.0.0.1:${target.port}`]).pin("127.0.0.1", target.port);
  assert.deepEqual(pinned.addresses, [{ address: "127.0.0.1", family: 4 }]);
});

test("a redirect is an answer, and a long body is cut", async () => {
  const elsewhere = await listen((_request, response) => response.end());
  const location = `http://127.0.0.1:${elsewhere.port}/`;
  const answer = await sendTo(
    await listen((_, response) => response.writeHead(307, { location }).write("0123456789")),
  );
  assert.deepEqual([answer.status, `${answer.body}`, answer.cut], [307, "01234567", "too_large"]);
  assert.equal(elsewhere.connections, 0);
});

test("what certainly was not sent is told from what may have been", async () => {
  const stop = new AbortController();
  const plain = await listen((_request, response) => response.end());
  const gone = await listen();
  gone.server.close();
  const outcomes = [
    [await sendTo(gone), "not_sent unreachable"],
    [
      await send([`127.0.0.1:${plain.port}`], `https://127.0.0.1:${plain.port}/secret`),
      "not_sent unreachable",
    ],
    [await sendTo(plain, { headers: { a: "b\r\nc: d" } }), "not_sent invalid"],
    [await sendTo(plain, { signal: AbortSignal.abort() }), "not_sent timeout"],
    [await send([], "secret"), "not_sent invalid"],
    [await sendTo(await listen((request) => request.destroy())), "maybe_sent broken"],
    [await sendTo(await listen(() => stop.abort()), { signal: stop.signal }), "maybe_sent timeout"],
  ];
  for (const [{ outcome, reason, message }, expected] of outcomes) {
    assert.equal(`${outcome} ${reason}`, expected);
    assert.doesNotMatch(message, /secret/);
  }
  assert.equal((await sendTo(await listen(() => {}), { timeoutMs: 50 })).reason, "timeout");
});

test("RIPLOG_EGRESS_ALLOW takes hosts with their ports, and nothing else", () => {
  const allowed = (RIPLOG_EGRESS_ALLOW) => serverConfig({}, { RIPLOG_EGRESS_ALLOW }).settings.egressAllow;
  assert.deepEqual(allowed("Mail.LAN:25, [0::1]:80,"), ["mail.lan:25", "[::1]:80"]);
  for (const wrong of ["localhost", "*:80", "http://a:80", "a:99999"])
    assert.throws(() => allowed(wrong), /RIPLOG_EGRESS_ALLOW/);
});
