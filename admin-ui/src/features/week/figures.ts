import { formatDistance, formatDuration, formatNumber } from "../../i18n/format";

/** Such as "7:05 h", which fits a cell. */
export function formatHours(seconds: number) {
  const minutes = Math.round(seconds / 60);
  return `${formatNumber(Math.floor(minutes / 60))}:${String(minutes % 60).padStart(2, "0")} h`;
}

export function formatWeight(kg: number) {
  const tonnes = kg < 10_000 ? Math.round(kg / 100) / 10 : Math.round(kg / 1000);
  return `${formatNumber(tonnes)} t`;
}

const signOf = (change: number) => (change < 0 ? "−" : change > 0 ? "+" : "±");

export const addedTime = (seconds: number) =>
  signOf(Math.round(seconds / 60)) + formatDuration(Math.abs(seconds));
export const addedDistance = (metres: number) =>
  signOf(Math.round(metres / 100)) + formatDistance(Math.abs(metres));

export const colorOfChange = (change: number) => (change < 0 ? "success" : "textPrimary");
