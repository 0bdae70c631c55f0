import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { assertCalendar, datesFrom, latestUpTo, nextAfter } from "../../domain/schedule/calendar.ts";
import { cronOf } from "../../domain/schedule/phrase.ts";

const LA = "America/Los_Angeles";

const timing = (phrase, timeZone) => ({ cron: cronOf(phrase), timeZone, endsAt: null });
const at = (minute) => `${minute}:00.000Z`;

describe("a schedule's calendar", () => {
  it("reads phrases and cron", () => {
    for (const [phrase, cron] of Object.entries({
      "on the 1st of every month": "0 9 1 * *",
      "On the first day of each  month, at 12am": "0 0 1 * *",
      "monthly on the 31st at 23:59": "59 23 31 * *",
      "1st and 15th of every month": "0 9 1,15 * *",
      "last day": "0 9 L * *",
      "on the last day of the month at noon": "0 12 L * *",
      "daily at 7:30 pm": "30 19 * * *",
      weekly: "0 9 * * 1",
      "every Mon, Wednesday and sunday at 8": "0 8 * * 1,3,0",
      "every weekday": "0 9 * * 1-5",
      hourly: "0 * * * *",
      "*/15 9-17 * * thu": "*/15 9-17 * * THU",
      "@daily": "@daily",
    }))
      assert.equal(cronOf(phrase), cron, phrase);
  });

  it("refuses what names no date, or not always the same", () => {
    const phrases = [
      "soon",
      "on the 32nd of every month",
      "daily at 24:00",
      "daily at 13pm",
      "every other Monday",
    ];
    for (const phrase of [...phrases, "* * * * * *", "0 H * * *", "61 * * * *", "0 9 30 2 *", "0 9 31 2,4 *"])
      assert.throws(
        () => assertCalendar(timing(phrase, "UTC"), at("2027-01-01T00:00")),
        /^Error: schedule /,
        phrase,
      );
  });

  for (const [what, phrase, zone, from, dates] of [
    [
      "a repeated time once",
      "monthly on the 1st at 01:30",
      LA,
      "2026-10-15T00:00",
      ["2026-11-01T08:30", "2026-12-01T09:30"],
    ],
    ["nothing more inside the repeated hour", "daily at 01:30", LA, "2026-11-01T09:10", ["2026-11-02T09:30"]],
    [
      "a time that is left out an hour later",
      "monthly on the 14th at 02:30",
      LA,
      "2027-03-01T00:00",
      ["2027-03-14T10:30", "2027-04-14T09:30"],
    ],
    ["that time, seen from just before it", "daily at 02:30", LA, "2027-03-14T10:10", ["2027-03-14T10:30"]],
    [
      "two times that fall together once",
      "30 2,3 * * *",
      LA,
      "2027-03-14T09:00",
      ["2027-03-14T10:30", "2027-03-15T09:30"],
    ],
    [
      "both times around a gap of half an hour",
      "15,40 2 * * *",
      "Australia/Lord_Howe",
      "2026-10-03T00:00",
      ["2026-10-03T15:40", "2026-10-03T15:45"],
    ],
    [
      "in a repeated hour, if it runs in every hour",
      "hourly",
      LA,
      "2026-11-01T07:30",
      ["2026-11-01T08:00", "2026-11-01T09:00", "2026-11-01T10:00"],
    ],
    [
      "the 31st in no short month",
      "on the 31st of every month",
      "UTC",
      "2027-01-31T10:00",
      ["2027-03-31T09:00", "2027-05-31T09:00"],
    ],
    [
      "the last day in every month",
      "last day",
      "UTC",
      "2028-01-31T10:00",
      ["2028-02-29T09:00", "2028-03-31T09:00"],
    ],
    ["a leap day", "0 9 29 2 *", "UTC", "2028-03-01T00:00", ["2032-02-29T09:00"]],
  ]) {
    it(`fires ${what}`, () => {
      const given = timing(phrase, zone);
      assert.deepEqual(datesFrom(given, nextAfter(given, at(from)), dates.length), dates.map(at));
    });
  }

  it("has the same dates from wherever it is asked, and finds the latest that was missed", () => {
    const changes = fc.constantFrom(
      [LA, "2026-10-31"],
      [LA, "2027-03-13"],
      ["Australia/Lord_Howe", "2026-10-03"],
      ["Australia/Lord_Howe", "2027-04-03"],
      ["America/Santiago", "2026-09-05"],
    );
    const phrases = fc.constantFrom(
      "daily at 02:15",
      "45 0-3 * * *",
      "@daily",
      "10 * * * *",
      "0,30 1,2 * * *",
    );
    const property = fc.property(changes, phrases, fc.nat(999), ([zone, day], phrase, share) => {
      const given = timing(phrase, zone);
      const dates = datesFrom(
        given,
        nextAfter(given, at(`${day}T00:00`)),
        given.cron === "10 * * * *" ? 40 : 8,
      );
      const [first, last] = [dates[0], dates.at(-1)].map(Date.parse);
      const now = new Date(first + ((last - first) * share) / 1000).toISOString();
      assert.equal(
        nextAfter(given, now),
        dates.find((date) => date > now),
      );
      assert.equal(
        latestUpTo(given, dates[0], now),
        dates.findLast((date) => date <= now),
      );
    });
    fc.assert(property, { seed: 31, numRuns: 25 });
  });
});
