import { bind, linkCode, unbind } from "./bind.ts";
import { claim, connectionCode } from "./connect.ts";
import { accept, invite, setup } from "./join.ts";
import { link } from "./link.ts";
import { login, logout } from "./login.ts";
import { open } from "./open.ts";
import { changePassword, recover } from "./set-password.ts";

export const operatorWrites = [
  setup,
  invite,
  accept,
  login,
  logout,
  changePassword,
  recover,
  linkCode,
  open,
  bind,
  unbind,
  connectionCode,
  claim,
  link,
];
