import type { EventInput } from "@fullcalendar/react";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { useApi } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatHours } from "../../i18n/format";
import { NO_TRUCK_COLOR, truckColor } from "../../ui/truckColor";
import type { useCalendarState } from "./useCalendarState";

// A larger fleet's day shows its sum alone.
const MOST_TRUCKS_LISTED = 16;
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

/** Without a route, the driving is not known. */
const hoursOf = (seconds: number, isWhole: boolean) =>
  `${isWhole ? "" : "≥\u00a0"}${formatHours(seconds)}`;

function eventsOf({ date, trucks, unassignedS }: Api["DayWorkload"], isNarrow: boolean) {
  const seconds = trucks.reduce((sum, truck) => sum + truck.durationS, unassignedS);
  const isWhole = !unassignedS && trucks.every((truck) => truck.isRouted);
  const common = { start: date, isWorkload: true };
  const events: EventInput[] = [
    {
      ...common,
      title: dotted(
        trucks.length && plural("timeline.trucks", trucks.length),
        hoursOf(seconds, isWhole),
      ),
      color: SUM_COLOR,
      className: "workload-sum",
      rank: 0.5,
    },
  ];
  if (isNarrow) return events;

  const line = (hours: string, name: string, color: string) =>
    events.push({
      ...common,
      title: dotted(hours, name),
      color,
      className: "workload-truck",
      display: "list-item",
      rank: 3 + events.length,
    });
  if (trucks.length <= MOST_TRUCKS_LISTED)
    for (const { driverId, fullname, vehicle, durationS, isRouted } of trucks)
      line(hoursOf(durationS, isRouted), fullname, truckColor(vehicle?.id, driverId));
  if (unassignedS && trucks.length)
    line(hoursOf(unassignedS, false), t("pickups.unassigned"), NO_TRUCK_COLOR);
  return events;
}
