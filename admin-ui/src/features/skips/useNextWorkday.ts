import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { addDays, weekdayOf } from "../../i18n/days";

const DAYS_SEARCHED = 14;

/** The day that a job gets unless someone names another. Undefined until the holidays are known. */
export function useNextWorkday() {
  const period = { fromDate: today(), toDate: addDays(today(), DAYS_SEARCHED) };
  const { data: holidays = [], isPending } = useApi<Api["Holiday"][]>("calendar/holidays", period);
  if (isPending) return undefined;
  let day = addDays(today(), 1);
  while (weekdayOf(day) > 5 || holidays.some(({ date }) => date === day)) day = addDays(day, 1);
  return day;
}
