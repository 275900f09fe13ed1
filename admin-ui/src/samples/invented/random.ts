import { addDays } from "../../i18n/days";

/** The same numbers for the same seed. */
export function seeded(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  function between(least: number, most: number) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return least + Math.floor((state / 2 ** 32) * (most - least + 1));
  }
  return {
    between,
    pick: <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)]!,
    series: (length: number, least: number, most: number) =>
      Array.from({ length }, () => between(least, most)),
  };
}

export const numbered = <T>(count: number, make: (id: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index + 1));

export const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000).toISOString();

/** By the browser's calendar. */
export const daysAhead = (days: number) =>
  addDays(hoursAgo(new Date().getTimezoneOffset() / 60).slice(0, 10), days);

export const slugOf = (title: string) => (title.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
