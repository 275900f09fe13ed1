import type { EventInput } from "@fullcalendar/react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { get } from "../../api/client";
import { canEdit, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import type { Values } from "../../crud/descriptor";
import { keysIn, t } from "../../i18n/catalogue";
import { times } from "../../i18n/format";
import { serviceOf } from "../../ui/stops";

export const KIND_COLORS = { extraordinary: "#b4500f", periodic: "#12704e", onDemand: "#1d63b8" };

/** A quiet day shows its pickups. A busy one shows counts, so a city's month costs no more than a village's. */
export function useEvents(filter: Values, mostPerDay: number, isNarrow: boolean) {
  return useQuery({
    queryKey: ["calendar", filter, mostPerDay, isNarrow],
    placeholderData: keepPreviousData,
    async queryFn(): Promise<EventInput[]> {
      const counts = await get<Api["CalendarDay"][]>("calendar", { filter });
      const totals = new Map<string, number>();
      for (const { date, count } of counts) totals.set(date, (totals.get(date) ?? 0) + count);
      // On a busy day the few orders among the many periodic pickups are still worth showing.
      const few = counts.filter(
        ({ date, kind, count }) =>
          totals.get(date)! <= mostPerDay || (kind !== "periodic" && count <= mostPerDay / 2),
      );
      const pickups = await Promise.all(
        Object.keys(keysIn("kinds")).map((kind) => {
          const date = few.filter((day) => day.kind === kind).map((day) => day.date);
          return date.length
            ? get<Api["Pickup"][]>("pickups", { filter: { ...filter, kind, date } })
            : [];
        }),
      ).then((lists) => lists.flat());
      const unlisted = counts.map((day) => ({
        ...day,
        count:
          day.count -
          pickups.filter(({ date, kind }) => date === day.date && kind === day.kind).length,
      }));
      return [
        ...pickups.map(pickupEvent),
        ...unlisted.filter(({ count }) => count > 0).map((day) => countEvent(day, isNarrow)),
      ];
    },
  });
}

function pickupEvent(pickup: Api["Pickup"]): EventInput {
  return {
    title: (seesOffice()
      ? [pickup.pickupPlace.name, serviceOf(pickup)]
      : [serviceOf(pickup), pickup.pickupPlace.name]
    ).join(" · "),
    start: pickup.date,
    color: KIND_COLORS[pickup.kind],
    className: `pickup-${pickup.state}`,
    startEditable: canEdit("pickups") && pickup.state === "planned",
    rank: 2,
    pickup,
  };
}

function countEvent({ date, kind, count }: Api["CalendarDay"], isNarrow: boolean): EventInput {
  return {
    title: times(count, isNarrow ? "" : t(`kinds.${kind}`)),
    start: date,
    color: KIND_COLORS[kind],
    className: "pickup-count",
    rank: 1,
    kind,
  };
}
