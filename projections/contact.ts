import { Contact } from "../domain/contact/state.ts";
import { contacts } from "../readmodels/contact/tables.ts";
import { keep } from "./projection.ts";

export const contactProjections = [keep(Contact, contacts, { cached: false })];
