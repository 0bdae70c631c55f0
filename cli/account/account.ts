import type { Group } from "../command.ts";
import { create } from "./create.ts";
import { list, remove, use } from "./local.ts";
import { show } from "./profile.ts";
import { exportAccount, importAccount } from "./transfer.ts";

export const account: Group = {
  create,
  list,
  use,
  remove,
  export: exportAccount,
  import: importAccount,
  show,
};
