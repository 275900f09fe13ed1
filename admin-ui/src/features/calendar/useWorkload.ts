import type { EventInput } from "@fullcalendar/react";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatHours } from "../../i18n/format";
import { NO_TRUCK_COLOR, truckColor } from "../../ui/truckColor";
import type { useCalendarState } from "./useCalendarState";

const SIGNS = { routed: "", estimated: "≈\u00a0", atLeast: "≥\u00a0" };
const SUM_COLOR = "#26332d";

/** For the office's week: each day's trucks and hours, which lead to that day's board. */
export function useWorkload(calendar: ReturnType<typeof useCalendarState>, isNarrow: boolean) {
  const { view, period, driverId, customerId, hidden } = calendar;
  // A route's hours cannot be split by customer or by kind.
  const isShown = view === "week" && can("days", "board") && !customerId && !hidden.length;
  const query = { ...period, ...(driverId && { driverId }) };
  const days = useApi<Api["DayWorkload"][]>("board/days", query, { enabled: isShown }).data ?? [];
  return isShown ? days.flatMap((day) => eventsOf(day, isNarrow)) : [];
}

const hoursOf = (seconds: number, precision: keyof typeof SIGNS) =>
  SIGNS[precision] + formatHours(seconds);

function sumOf({ trucks, unassignedS }: Api["DayWorkload"]) {
  const seconds = trucks.reduce((sum, truck) => sum + truck.durationS, unassignedS);
  const precisions = trucks.map((truck) => truck.precision);
  if (unassignedS) precisions.push("atLeast");
  const worst = (["atLeast", "estimated"] as const).find((each) => precisions.includes(each));
  const who = trucks.length ? plural("timeline.trucks", trucks.length) : t("pickups.unassigned");
  return dotted(who, hoursOf(seconds, worst ?? "routed"));
}

function eventsOf(day: Api["DayWorkload"], isNarrow: boolean): EventInput[] {
  const { date, trucks, unassignedS } = day;
  const lines = trucks.map(({ driverId, fullname, vehicle, durationS, precision }) => ({
    title: dotted(hoursOf(durationS, precision), fullname),
    color: truckColor(vehicle?.id, driverId),
  }));
  if (unassignedS && trucks.length) {
    const title = dotted(hoursOf(unassignedS, "atLeast"), t("pickups.unassigned"));
    lines.push({ title, color: NO_TRUCK_COLOR });
  }

  const common = { start: date, isWorkload: true };
  return [
    { ...common, title: sumOf(day), color: SUM_COLOR, className: "workload-sum", rank: 0.5 },
    ...(isNarrow ? [] : lines).map((line, index) => ({
      ...common,
      ...line,
      className: "workload-truck",
      display: "list-item",
      // Between the sum and the pickups, so that a truck keeps its line across the week.
      rank: 0.5 + (index + 1) / (4 * lines.length),
    })),
  ];
}
