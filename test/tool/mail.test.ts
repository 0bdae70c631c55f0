import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { postmark } from "../../commands/tool/outward/postmark.ts";
import { smtp } from "../../commands/tool/outward/smtp.ts";
import { guardedEgress } from "../../src/egress/egress.ts";
import { clerk } from "./agent.ts";
import { useClerks } from "./scene.ts";
import { hangUp, relay, reply, standIn, staySilent } from "./stand-ins.ts";

const [service, unlisted, mailer] = await Promise.all([standIn(), standIn(), relay()]);
const allowed = [service.host, mailer.host];

// Each names a stand-in, so that no test can fall back on a real service's address.
const POSTMARK = { postmark_api_key: "pm-secret-0001", from: "clerk@example.com", api_url: service.url };
const SMTP = {
  host: "127.0.0.1",
  port: `${mailer.port}`,
  tls: "none",
  from: "clerk@example.com",
  user: "clerk",
  password: "relay-password",
};
const LETTER = { to: "ada@example.com", subject: "Grüße", body: "Hello.\n.\nBye." };

describe("mail", () => {
  const { server, author, sitting, session } = useClerks([service, mailer], [unlisted]);

  describe("that leaves", () => {
    it("goes to Postmark once for a key, and lands in the table and the session's run", async () => {
      const { owner, loaded, execute, rows } = await session({ "email-outbound": POSTMARK });
      service.will(reply(200, { To: LETTER.to, MessageID: "m-1", ErrorCode: 0, Message: "OK" }));
      const { data } = await execute("send", LETTER, { key: "once" });
      assert.deepEqual([data.status, data.message_id], ["sent", "m-1"]);
      assert.deepEqual((await execute("send", LETTER, { key: "once" })).data, data);
      const [{ url, headers, body }, ...others] = service.requests;
      assert.deepEqual([url, headers["x-postmark-server-token"], others], ["/email", "pm-secret-0001", []]);
      const { to: To, subject: Subject, body: TextBody } = LETTER;
      assert.deepEqual(body, {
        From: POSTMARK.from,
        To,
        Subject,
        TextBody,
        ReplyTo: loaded.toolBindings[1].address,
      });
      assert.deepEqual(await rows("mail"), [
        {
          direction: "outbound",
          status: "sent",
          from: POSTMARK.from,
          to: To,
          subject: Subject,
          message_id: "m-1",
        },
      ]);
      const { attempts } = await owner.ok("audit", { run: loaded.run_id });
      assert.ok(attempts.some(({ events }) => events.some(({ type }) => type === "effect.succeeded")));
    });

    it("fails with the service's reason and none of the secret, and is unknown without an answer", async () => {
      const { execute, rows } = await session({ "email-outbound": POSTMARK });
      const cases = [
        [
          reply(401, { ErrorCode: 10, Message: "Bad token pm-secret-0001" }),
          "TOOL_FAILED",
          /401: Bad token \[redacted\]/,
        ],
        [reply(422, { ErrorCode: 406, Message: "Inactive\0recipient" }), "TOOL_FAILED", /422: Inactive/],
        [reply(302, "", { location: unlisted.url }), "TOOL_FAILED", /302/],
        [reply(504, "Gateway"), "EFFECT_UNKNOWN", /504/],
        [hangUp, "EFFECT_UNKNOWN", /not be sent again/],
      ];
      for (const [index, [answer, code, reason]] of cases.entries()) {
        service.will(answer);
        for (const _ of ["first", "retry"]) {
          const { error, message } = await execute("send", LETTER, { key: `try-${index}` });
          assert.equal(error, code);
          assert.match(message, reason);
        }
        assert.equal(service.requests.length, 1);
      }
      // This table has no status `unknown`.
      assert.deepEqual(
        (await rows("mail")).map(({ status }) => status),
        ["failed", "failed", "failed", "pending", "pending"],
      );
      assert.deepEqual(await server.tracesOf("pm-secret-0001"), []);
    });

    it("is unknown after a time-out, by either way", async () => {
      const line = { egress: guardedEgress(allowed), timeoutMs: 3000, now: new Date().toISOString() };
      service.will(staySilent);
      const args = { ...LETTER, body: "Stall" };
      const ways = [postmark({ args, credential: POSTMARK }), smtp({ args, credential: SMTP })];
      const outcomes = await Promise.all(ways.map(({ send }) => send(line)));
      assert.deepEqual(
        outcomes.map(({ status }) => status),
        ["unknown", "unknown"],
      );
      assert.equal(service.requests.length, 1);
    });

    it("takes no header or recipient that is smuggled in a field", async () => {
      const { execute, rows } = await session({ "email-outbound": POSTMARK });
      service.will(hangUp);
      const smuggled = ["\r\nBcc: eve@example.com", "\n"].flatMap((tail) =>
        ["to", "cc", "bcc", "from", "replyTo", "subject"].map((field) => ({
          [field]: `ada@example.com${tail}`,
        })),
      );
      for (const bad of [
        ...smuggled,
        { to: "a@example.com, b@example.com" },
        { inReplyTo: "<a>\r\nX: <b>" },
      ]) {
        const { error, details } = await execute("send", { ...LETTER, ...bad });
        assert.deepEqual([error, details[0].path], ["INVALID_FIELD", ["args", ...Object.keys(bad)]]);
      }
      assert.match(
        (await execute("send", { ...LETTER, to: ["x"] })).message,
        /^args.to\[0\] must be one address/,
      );
      assert.deepEqual([service.requests, await rows("mail")], [[], []]);
    });

    it("goes by SMTP, and tells a relay's refusal from a delivery", async () => {
      const { owner, execute } = await session({ "email-smtp": SMTP });
      const { data } = await execute("send", {
        ...LETTER,
        cc: ["nobody@example.com"],
        bcc: "Bo <bo@example.com>",
      });
      const { to, message } = mailer.mails.at(-1);
      assert.deepEqual([to, data.rejected], [["ada@example.com", "bo@example.com"], ["nobody@example.com"]]);
      assert.match(message, /^Subject: =\?UTF-8\?.*Hello\.\r\n\.\r\nBye\./ms);
      assert.ok(message.includes(data.message_id) && !message.includes("bo@"));
      assert.equal((await execute("send", { ...LETTER, to: "nobody@example.com" })).error, "TOOL_FAILED");

      const sent = mailer.mails.length;
      const wrong = [
        [{ password: "other-password" }, "TOOL_FAILED"],
        [{ tls: "starttls" }, "TOOL_FAILED"],
        [{ port: unlisted.host.split(":")[1] }, "EGRESS_BLOCKED"],
        [{ from: "nobody" }, "TOOL_CREDENTIAL_INVALID"],
      ];
      for (const [change, code] of wrong) {
        await owner.ok("cred.set", { kind: "email-smtp", fields: { ...SMTP, ...change } });
        const { error, message } = await execute("send", LETTER);
        assert.deepEqual([error, message.includes("-password")], [code, false]);
      }
      assert.equal(mailer.mails.length, sent);
    });
  });

  describe("that arrives", () => {
    const secret = "a-long-hook-secret-0123456789";
    const deliver = (user, password, body) =>
      server.anonymous.http("POST", "/v0/hooks/email-inbound", {
        body,
        headers: { authorization: `Basic ${btoa(`${user}:${password}`)}` },
      });

    it("is taken in once, by the daemon, with its text and attachments", async () => {
      const { owner, loaded, execute, rows } = await session({ "email-inbound": { secret } });
      const { address } = loaded.toolBindings.find(({ bind }) => bind === "receive");
      const mail = {
        MessageID: "in-1",
        From: "ada@example.com",
        OriginalRecipient: address.toUpperCase(),
        ToFull: [{ Email: "list@example.com" }],
        Subject: "Re:\0 terms",
        TextBody: "Agreed. \ud83d",
        Attachments: [
          { Name: "terms.txt", Content: btoa("Net 30"), ContentType: "text/plain", ContentLength: 6 },
        ],
      };
      const answers = await Promise.all([1, 2].map(() => deliver(owner.id, secret, mail)));
      assert.deepEqual(answers.map(({ status, data }) => [status, data?.received]).sort(), [
        [200, 0],
        [200, 1],
      ]);
      const [row, ...others] = await rows("mail");
      assert.deepEqual(
        [row.direction, row.status, row.from, row.to, others],
        ["inbound", "received", mail.From, address, []],
      );
      assert.equal((await execute("parse", { artifact: row.artifact_id })).data.text, "Agreed. \ufffd");
      assert.equal((await execute("parse", { artifact: row.attachments })).data.text, "Net 30");
      const { attempts } = await owner.ok("audit");
      assert.deepEqual(
        attempts
          .filter(({ command }) => command === "email.receive")
          .map(({ actor, error }) => [actor, error]),
        [
          ["daemon", "MAIL_ALREADY_RECEIVED"],
          ["daemon", null],
        ],
      );
    });

    it("is kept though another row has its unique values", async () => {
      const manifest = clerk();
      const [table] = manifest.workflowTables;
      table.uniqueKey = ["from", "to"];
      table.schema = table.schema.map((column) => ({ ...column, unique: column.name === "subject" }));
      const { owner, loaded, rows } = await sitting(await author({ "email-inbound": { secret } }, manifest));
      const mail = { From: "ada@example.com", ToFull: [{ Email: loaded.toolBindings[0].address }] };
      for (const [MessageID, Subject] of [
        ["a", "Terms"],
        ["b", "Terms"],
        ["c", "Other"],
      ])
        assert.equal((await deliver(owner.id, secret, { ...mail, MessageID, Subject })).data.received, 1);
      const kept = await rows("mail");
      assert.deepEqual(
        kept.map(({ message_id, from, subject }) => [message_id, from, subject]),
        [
          ["a", mail.From, "Terms"],
          ["b", undefined, undefined],
          ["c", undefined, "Other"],
        ],
      );
      const { title, metadata } = await owner.ok("artifact.get", { artifact: kept[1].artifact_id });
      assert.deepEqual([title, metadata.from], ["Terms", mail.From]);
    });

    it("needs the secret of an account that operates the mount", async () => {
      const { owner, loaded, rows } = await session({ "email-inbound": { secret } });
      const mail = { MessageID: "in-2", ToFull: [{ Email: loaded.toolBindings[0].address }] };
      const other = await server.account();
      assert.equal((await deliver(owner.id, "wrong", mail)).status, 401);
      assert.equal((await deliver(other.id, "", mail)).status, 401);
      await other.ok("cred.set", { kind: "email-inbound", fields: { secret } });
      const stray = await deliver(other.id, secret, mail);
      assert.deepEqual([stray.status, stray.error], [403, "MAIL_ADDRESS_UNKNOWN"]);
      assert.equal((await deliver(owner.id, secret, { ...mail, MessageID: 5 })).error, "INVALID_FIELD");
      assert.deepEqual(await rows("mail"), []);
      assert.equal((await deliver(owner.id, secret, mail)).data.received, 1);
    });
  });
});
