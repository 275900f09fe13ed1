import type { Values } from "../descriptor";
import { isSame } from "./payload";

const isMap = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isIn = (rows: unknown[], row: unknown) => rows.some((each) => isSame(each, row));

/** Two people's edits of the same values, as one. Where both changed the same thing, mine counts. */
export function mergeEdits(opened: Values, mine: Values, theirs: Values): Values {
  const names = Object.keys({ ...theirs, ...mine });
  const merged = names.map((name) => [name, mergeValue(opened[name], mine[name], theirs[name])]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

function mergeValue(opened: unknown, mine: unknown, theirs: unknown) {
  if (isSame(opened, theirs)) return mine;
  if (isSame(opened, mine)) return theirs;
  if (Array.isArray(opened) && Array.isArray(mine) && Array.isArray(theirs))
    return mergeRows(opened, mine, theirs);
  if (isMap(opened) && isMap(mine) && isMap(theirs)) return mergeEdits(opened, mine, theirs);
  return mine;
}

function mergeRows(opened: unknown[], mine: unknown[], theirs: unknown[]) {
  const isRemovedByMe = (row: unknown) => isIn(opened, row) && !isIn(mine, row);
  const isEditedIn = (rows: unknown[], index: number) =>
    index < opened.length &&
    isMap(rows[index]) &&
    !isIn(opened, rows[index]) &&
    !isIn(rows, opened[index]);
  // Two versions of one row are not two rows: a plan would be collected on the weekdays of both.
  const isEditedByBoth = (index: number) => isEditedIn(mine, index) && isEditedIn(theirs, index);

  const kept = theirs.filter((row, index) => !isRemovedByMe(row) && !isEditedByBoth(index));
  const added = mine.filter((row) => !isIn(opened, row) && !isIn(kept, row));
  return [...kept, ...added];
}
