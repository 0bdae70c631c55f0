import { authorize } from "./authorize.ts";
import { confirmDevice, startDevice } from "./device.ts";
import { token } from "./token.ts";

export const oauthWrites = [authorize, startDevice, confirmDevice, token];
