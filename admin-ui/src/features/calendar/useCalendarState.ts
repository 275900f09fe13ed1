import { today } from "../../api/installation";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn } from "../../i18n/catalogue";
import { addDays, monthEnd, monthStart, weekdayOf } from "../../i18n/days";

export const VIEWS = ["month", "week", "day"] as const;
const mondayOf = (day: string) => addDays(day, 1 - weekdayOf(day));

export function useCalendarState() {
  const [state, change] = useUrlState({
    view: "month",
    date: today(),
    hidden: "",
    driverId: "",
    customerId: "",
  });
  const view = VIEWS.find((name) => name === state.view) ?? "month";
  const { date } = state;
  const hidden = state.hidden.split(",").filter(Boolean);
  const [first, last] = view === "month" ? [monthStart(date), monthEnd(date)] : [date, date];
  return {
    ...state,
    view,
    hidden,
    change,
    period:
      view === "day"
        ? { fromDate: date, toDate: date }
        : { fromDate: mondayOf(first), toDate: addDays(mondayOf(last), 6) },
    filter: {
      ...(hidden.length > 0 && {
        kind: Object.keys(keysIn("kinds")).filter((kind) => !hidden.includes(kind)),
      }),
      ...(state.driverId && { driverId: Number(state.driverId) }),
      ...(state.customerId && { customerId: Number(state.customerId) }),
    },
    step: (by: number) =>
      change({
        date:
          view === "month" ? monthStart(date, by) : addDays(date, by * (view === "week" ? 7 : 1)),
      }),
  };
}
