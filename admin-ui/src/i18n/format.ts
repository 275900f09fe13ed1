import { addDays, asUtc } from "./days";
import { region } from "./locale";

function dates(options: Intl.DateTimeFormatOptions) {
  const format = new Intl.DateTimeFormat(region, { ...options, timeZone: "UTC" });
  return (day: string) => format.format(asUtc(day.slice(0, 10)));
}

function numbers(options: Intl.NumberFormatOptions) {
  const format = new Intl.NumberFormat(region, options);
  return (value: number | string) => format.format(value as number);
}

export const formatDay = dates({ day: "numeric", month: "numeric", year: "numeric" });
export const formatDayWithWeekday = dates({
  weekday: "short",
  day: "numeric",
  month: "numeric",
  year: "numeric",
});
export const formatLongDay = dates({ weekday: "long", day: "numeric", month: "long" });
export const formatDayOfYear = dates({ day: "numeric", month: "numeric" });
export const formatMonthName = dates({ month: "long" });
const monthOf = dates({ month: "long", year: "numeric" });
const weekdays = { short: dates({ weekday: "short" }), long: dates({ weekday: "long" }) };

export const formatMonth = (month: string) => monthOf(`${month.slice(0, 7)}-01`);
export const formatWeekday = (weekday: number, width: "short" | "long" = "short") =>
  weekdays[width](addDays("2023-12-31", weekday));

/** The server writes instants in the hauler's zone, which is the one to show. */
export const formatTime = (instant: string) => instant.slice(11, 16);
export const formatInstant = (instant: string) => `${formatDay(instant)} ${formatTime(instant)}`;
/** An instant that stands beside a date. It names its own day if that is another. */
export const formatTimeBeside = (day: string, instant: string) =>
  instant.startsWith(day) ? formatTime(instant) : formatInstant(instant);

export const formatNumber = numbers({ maximumFractionDigits: 3 });
export const formatMoney = numbers({
  style: "currency",
  currency: "CZK",
  maximumFractionDigits: 5,
});
export const formatKilograms = numbers({
  style: "unit",
  unit: "kilogram",
  maximumFractionDigits: 3,
});
export const formatDays = numbers({ style: "unit", unit: "day", unitDisplay: "long" });
export const formatTonnes = numbers({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
/** To the gram. */
export const formatExactly = numbers({ maximumFractionDigits: 6 });
export const formatChange = numbers({ style: "percent", signDisplay: "exceptZero" });
const oneDecimal = numbers({ maximumFractionDigits: 1 });

export const formatDistance = (metres: number, maximumFractionDigits = 1) =>
  numbers({ style: "unit", unit: "kilometer", maximumFractionDigits })(metres / 1000);
export const formatMetres = numbers({ style: "unit", unit: "meter", maximumSignificantDigits: 2 });
export const formatSkipSize = (litres: number) => `${formatNumber(litres / 1000)}\u00a0m³`;
export const formatList = (items: string[]) => new Intl.ListFormat(region).format(items);

/** Such as "3× Papír 1100 l". */
export const times = (count: number | string, what: string) => `${formatNumber(count)}× ${what}`;
/** Short facts on one line, without those that are missing. */
export const dotted = (...facts: unknown[]) => facts.filter(Boolean).join(" · ");

export function formatDuration(seconds: number) {
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const hours = numbers({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** For sums and columns, such as "7.5 h". */
export const formatHours = (seconds: number) => `${hours(Math.max(seconds / 3600, 0.1))}\u00a0h`;

/** For badges, never for money. */
export function formatCount(count: number) {
  return count > 999 ? `${oneDecimal(count / 1000)}k` : String(count);
}

/** A typed number as the API takes it. What is not a number goes as typed, for the server to name. */
export function parseDecimal(typed: string) {
  return typed.replace(/\s/g, "").replace(",", ".");
}

/** A number for editing: with the language's decimal mark, and without grouping. */
export function editableDecimal(value: number | string) {
  return String(value).replace(".", oneDecimal(0.5).charAt(1));
}
