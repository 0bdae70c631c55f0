import { mount } from "./create.ts";

export const mountWrites = [mount];
