import { Row } from "../domain/table/state.ts";
import { tableRows } from "../readmodels/table/tables.ts";
import { keep } from "./projection.ts";

export const tableProjections = [keep(Row, tableRows, { cached: false })];
