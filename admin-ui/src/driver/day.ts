import { today } from "../api/installation";
import type { Api } from "../api/types";
import type { Report } from "./outbox";

export interface Day {
  route: Api["Route"];
  directions: Api["Directions"];
}

const nameFor = (userId: number) => `route:${userId}`;

export function savedDay(userId: number): Day | undefined {
  const day: Day | null = JSON.parse(localStorage.getItem(nameFor(userId)) ?? "null");
  return day?.route.date === today() ? day : undefined;
}

export const forgetDay = (userId: number) => localStorage.removeItem(nameFor(userId));

export function saveDay(userId: number, day: Day) {
  try {
    localStorage.setItem(nameFor(userId), JSON.stringify(day));
  } catch {
    // Too large to keep. An older copy must not come back in its place.
    forgetDay(userId);
  }
}

/** The day as it will be once the server has these reports. */
export function withReports(day: Day, reports: Report[]): Day {
  const last = new Map(reports.map((report) => [report.id, report]));
  const stops = day.route.stops.map((stop) => ({
    ...stop,
    pickups: stop.pickups.map((pickup) => {
      const report = last.get(pickup.id);
      return report ? { ...pickup, state: report.state, reportedQuantity: Number(report.quantity) || null } : pickup;
    }),
  }));
  return { ...day, route: { ...day.route, stops } };
}
