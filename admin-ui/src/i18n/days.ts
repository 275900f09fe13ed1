/** Calendar dates are `yyyy-MM-dd` strings, and are worked on in UTC, so the browser's zone never shifts them. */

export function asUtc(day: string) {
  return new Date(`${day}T00:00:00Z`);
}

export function addDays(day: string, count: number) {
  return new Date(asUtc(day).getTime() + count * 86_400_000).toISOString().slice(0, 10);
}

export function monthStart(day: string, monthsLater = 0) {
  const date = asUtc(`${day.slice(0, 7)}-01`);
  date.setUTCMonth(date.getUTCMonth() + monthsLater);
  return date.toISOString().slice(0, 10);
}

export const monthEnd = (day: string, monthsLater = 0) =>
  addDays(monthStart(day, monthsLater + 1), -1);

/** 1 is Monday. */
export function weekdayOf(day: string) {
  return asUtc(day).getUTCDay() || 7;
}

export function dayIn(timeZone: string, instant: Date) {
  const parts = new Intl.DateTimeFormat("en", {
    timeZone,
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
  });
  const part = Object.fromEntries(
    parts.formatToParts(instant).map(({ type, value }) => [type, value]),
  );
  return `${part.year}-${part.month}-${part.day}`;
}
