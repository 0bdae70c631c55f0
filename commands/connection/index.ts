import { call } from "./call.ts";
import { create } from "./create.ts";
import { bind, grant, unbind } from "./lend.ts";
import { disable, remove, rotate } from "./lifecycle.ts";

export const connectionWrites = [create, rotate, disable, remove, grant, bind, unbind, call];
