/** Dates and times as people type them. All of ASO's languages put the day before the month. */

import { asUtc } from "./days";

const ISO = /^(?<year>\d{4})-(?<month>\d\d?)-(?<day>\d\d?)$/;
const APART = /^(?<day>\d\d?)[\s.,/-]+(?<month>\d\d?)(?:[\s.,/-]+(?<year>\d\d|\d{4}))?[\s.]*$/;
const TOGETHER = /^(?<day>\d\d)(?<month>\d\d)(?<year>\d\d|\d{4})?$/;

/** Undefined if it is no date. Without a year it is in that of `near`. */
export function parseDay(typed: string, near: string) {
  const text = typed.trim();
  const parts = (ISO.exec(text) ?? APART.exec(text) ?? TOGETHER.exec(text))?.groups;
  if (!parts) return undefined;
  const year = (parts.year ?? near.slice(0, 4)).padStart(4, "20");
  const day = [year, parts.month!.padStart(2, "0"), parts.day!.padStart(2, "0")].join("-");
  const date = asUtc(day);
  const exists = !Number.isNaN(date.getTime()) && date.toISOString().startsWith(day);
  return exists && /^(19|2\d)/.test(year) ? day : undefined;
}

/** As the API writes it. */
export const isDay = (text: string) => parseDay(text, text) === text;

/** It names its year in full, so more typing will not make it another date. */
export const hasWholeYear = (typed: string) =>
  /^\d{4}-\d\d-\d\d$|\D\d{4}$|^\d{8}$/.test(typed.trim());

/** "7", "730" and "7.30" as "07:00" and "07:30". Anything else is left for the server to refuse. */
export function parseTime(typed: string) {
  const parts = /^(\d\d??)(?:[\s:.,h]*(\d\d))?\s*h?$/.exec(typed.trim());
  return parts ? `${parts[1]!.padStart(2, "0")}:${parts[2] ?? "00"}` : typed;
}
