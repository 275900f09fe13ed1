import { addDays, monthStart } from "../../i18n/days";

export function periodsBefore(today: string) {
  const lastYear = Number(today.slice(0, 4)) - 1;
  return {
    last28Days: { fromDate: addDays(today, -27), toDate: today },
    lastMonth: { fromDate: monthStart(today, -1), toDate: addDays(monthStart(today), -1) },
    lastYear: { fromDate: `${lastYear}-01-01`, toDate: `${lastYear}-12-31` },
  };
}
