import { today } from "../api/installation";
import type { Api } from "../api/types";
import type { Entry } from "./outbox";

export type Day = Api["DriversDay"];

const nameFor = (userId: number) => `route:${userId}`;

export function savedDay(userId: number): Day | undefined {
  const day: Day | null = JSON.parse(localStorage.getItem(nameFor(userId)) ?? "null");
  return day?.route.date === today() ? day : undefined;
}

export function saveDay(userId: number, day: Day) {
  try {
    localStorage.setItem(nameFor(userId), JSON.stringify(day));
  } catch {
    // Too large to keep. An older copy must not come back in its place.
    localStorage.removeItem(nameFor(userId));
  }
}

const pickupsOf = (day: Day) => day.route.stops.flatMap((stop) => stop.pickups);

/** The done pickups that no weighing covers yet. */
export const aboard = (day: Day) =>
  pickupsOf(day).filter(({ id, state }) => state === "done" && !day.unloading.weighedIds.includes(id));

/** The day as it will be once the server has this entry. */
export function withEntry(day: Day, { report, weighing }: Entry): Day {
  if (weighing) {
    const weighed = aboard(day).filter(({ service }) => service.wasteCode === weighing.wasteCode);
    const weighedIds = [...day.unloading.weighedIds, ...weighed.map(({ id }) => id)];
    return { ...day, unloading: { ...day.unloading, weighedIds } };
  }
  const stops = day.route.stops.map((stop) => ({
    ...stop,
    pickups: stop.pickups.map((pickup) =>
      pickup.id === report?.id
        ? { ...pickup, state: report.state, reportedQuantity: Number(report.quantity) || null }
        : pickup,
    ),
  }));
  return { ...day, route: { ...day.route, stops } };
}
