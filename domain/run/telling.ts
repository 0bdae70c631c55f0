/** Ids, times and what is worked out from other fields. A replay's JSON has them. */
const BOOKKEEPING =
  /Id$|By$|^(createdAt|updatedAt|startedAt|endedAt|position|actor|sha256|instants|byPerson)$/;

const isBlank = (value: unknown) => ["0", "false", '""', "[]", "{}"].includes(JSON.stringify(value));

interface FieldDiff {
  field: string;
  before: unknown;
  after: unknown;
}

/** The fields of a change that a person is told of. */
export const worthTelling = (change: "created" | "changed" | "deleted", fields: FieldDiff[]) =>
  fields.filter(({ field, before, after }) =>
    change === "changed" ? field !== "updatedAt" : !BOOKKEEPING.test(field) && !isBlank(after ?? before),
  );
