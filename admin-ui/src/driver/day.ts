import { now, today } from "../api/installation";
import type { Api } from "../api/types";
import { sameWasteCode } from "../ui/wasteCode";
import type { Entry, Report } from "./outbox";
import { readJson, write } from "./storage";

export type Day = Api["DriversDay"];

const nameFor = (userId: number) => `route:${userId}`;

/** A night shift's day lasts past midnight. */
const isPresent = ({ route, lastsUntil }: Day) =>
  route.date === today() || (route.date < today() && now().getTime() < Date.parse(lastsUntil));

export function savedDay(userId: number): Day | undefined {
  const day = readJson<Day>(nameFor(userId));
  if (!day?.route || !isPresent(day)) return undefined;
  // A day that the first release saved lacks these.
  const stops = day.route.stops.map((stop, index) => ({ ...stop, id: stop.id ?? -index }));
  const unloading = { ...day.unloading, usedNumbers: day.unloading.usedNumbers ?? [] };
  return { ...day, route: { ...day.route, stops }, unloading, heldReports: day.heldReports ?? [] };
}

export function saveDay(userId: number, day: Day) {
  try {
    localStorage.setItem(nameFor(userId), JSON.stringify(day));
  } catch {
    // Too large to keep. An older copy must not come back in its place.
    write(nameFor(userId), null);
  }
}

const pickupsOf = (day: Day) => day.route.stops.flatMap((stop) => stop.pickups);

/** The done pickups that no weighing covers yet. */
export const aboard = (day: Day) =>
  pickupsOf(day).filter(
    ({ id, state }) => state === "done" && !day.unloading.weighedIds.includes(id),
  );

function withReport(day: Day, report: Report): Day {
  const stops = day.route.stops.map((stop) => ({
    ...stop,
    pickups: stop.pickups.map((pickup) =>
      pickup.id === report.id
        ? { ...pickup, state: report.state, reportedQuantity: Number(report.quantity) || null }
        : pickup,
    ),
  }));
  return { ...day, route: { ...day.route, stops } };
}

/** A report that waits for review leaves its pickup planned. For the driver who made it, the stop is behind them. */
export function withHeldReports(day: Day) {
  const open = pickupsOf(day).filter(({ state }) => state === "planned");
  return day.heldReports
    .filter(({ pickupId }) => open.some(({ id }) => id === pickupId))
    .reduce(
      (known, { pickupId, state }) => withReport(known, { id: pickupId, state } as Report),
      day,
    );
}

/** The day as it will be once the server has this entry. */
export function withEntry(day: Day, { report, weighing, unloadedIds, isReported }: Entry): Day {
  if (!weighing) return isReported ? day : withReport(day, report!);
  const ofItsCode = aboard(day).filter(({ service }) =>
    sameWasteCode(service.wasteCode, weighing.wasteCode),
  );
  const weighedIds = [
    ...day.unloading.weighedIds,
    ...(unloadedIds ?? ofItsCode.map(({ id }) => id)),
  ];
  return {
    ...day,
    unloading: {
      ...day.unloading,
      weighedIds,
      usedNumbers: [...day.unloading.usedNumbers, weighing],
    },
  };
}
