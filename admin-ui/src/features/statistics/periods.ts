import { addDays, asUtc, monthEnd, monthStart } from "../../i18n/days";

export type Period = { fromDate: string; toDate: string };

const MOST_DAILY_BARS = 62;
const MOST_MONTHLY_BARS = 240;

export function periodsBefore(today: string) {
  const lastYear = Number(today.slice(0, 4)) - 1;
  return {
    last28Days: { fromDate: addDays(today, -27), toDate: today },
    lastMonth: { fromDate: monthStart(today, -1), toDate: monthEnd(today, -1) },
    lastYear: { fromDate: `${lastYear}-01-01`, toDate: `${lastYear}-12-31` },
  };
}

const daysIn = ({ fromDate, toDate }: Period) =>
  (asUtc(toDate).getTime() - asUtc(fromDate).getTime()) / 86_400_000 + 1;
const monthNumber = (day: string) => 12 * Number(day.slice(0, 4)) + Number(day.slice(5, 7));
const monthsIn = ({ fromDate, toDate }: Period) => monthNumber(toDate) - monthNumber(fromDate) + 1;

/** As many whole months before whole months, and otherwise as many days. */
export function periodBefore(period: Period): Period {
  const { fromDate, toDate } = period;
  const isWholeMonths = fromDate.endsWith("-01") && addDays(toDate, 1).endsWith("-01");
  return {
    fromDate: isWholeMonths
      ? monthStart(fromDate, -monthsIn(period))
      : addDays(fromDate, -daysIn(period)),
    toDate: addDays(fromDate, -1),
  };
}

export function monthWithin(month: string, { fromDate, toDate }: Period): Period {
  const [first, last] = [monthStart(month), monthEnd(month)];
  return { fromDate: first < fromDate ? fromDate : first, toDate: last > toDate ? toDate : last };
}

/** The bars of a chart. */
export function bucketsOf(period: Period, isDaily = daysIn(period) <= MOST_DAILY_BARS) {
  const length = isDaily ? daysIn(period) : Math.min(monthsIn(period), MOST_MONTHLY_BARS);
  const buckets = Array.from({ length }, (_, index): Period => {
    const day = addDays(period.fromDate, index);
    return isDaily
      ? { fromDate: day, toDate: day }
      : monthWithin(monthStart(period.toDate, index + 1 - length), period);
  });
  return { buckets, isDaily };
}
