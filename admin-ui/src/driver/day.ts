import { now, today } from "../api/installation";
import type { Api } from "../api/types";
import { sameWasteCode } from "../ui/wasteCode";
import type { Entry, Report } from "./outbox";
import { bringsSkip } from "./SkipJob";
import { readJson, write } from "./storage";

export type Day = Api["DriversDay"];
export type BinException = Day["exceptions"][number];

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
  const { heldReports = [], exceptions = [] } = day;
  return { ...day, route: { ...day.route, stops }, unloading, heldReports, exceptions };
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

/** The pickups on the truck: done or begun, and with no weighing since. */
export function aboard({ route, unloading }: Day) {
  const loaded = route.stops.flatMap(({ pickups, part, collectedUnits }) =>
    pickups.filter(({ state }) => state === "done" || (part && collectedUnits > part.before)),
  );
  const full = loaded.filter(({ skipAction }) => skipAction !== "deliver");
  const once = new Map(full.map((pickup) => [pickup.id, pickup]));
  return [...once.values()].filter(({ id }) => !unloading.weighedIds.includes(id));
}

/** It replaces the one of its house and reason. */
function withException(day: Day, noted: BinException): Day {
  const others = day.exceptions.filter(
    ({ pickupId, house, reason }) =>
      pickupId !== noted.pickupId || house !== noted.house || reason !== noted.reason,
  );
  return { ...day, exceptions: noted.bins ? [...others, noted] : others };
}

function withReport(day: Day, report: Report): Day {
  if (report.exception) return withException(day, report.exception);
  const { id, state, collectedUnits } = report;
  const isOwn = (stop: Api["Stop"]) => stop.pickups.some((pickup) => pickup.id === id);
  const stops = day.route.stops.map((stop) => {
    if (!isOwn(stop)) return stop;
    if (collectedUnits !== undefined) return { ...stop, collectedUnits };
    const reportedQuantity = Number(report.quantity) || null;
    const pickups = stop.pickups.map((pickup) =>
      pickup.id === id ? { ...pickup, state, reportedQuantity } : pickup,
    );
    return { ...stop, pickups };
  });
  // The ticket of its earlier load does not cover this one.
  const isNewLoad = state === "done" && stops.some((stop) => stop.part && isOwn(stop));
  const weighedIds = day.unloading.weighedIds.filter((other) => other !== id || !isNewLoad);
  const route = { ...day.route, stops: withNotedNumber(stops, report) };
  return { ...day, route, unloading: { ...day.unloading, weighedIds } };
}

/** A later job on the same hire takes the skip that this one has left. */
function withNotedNumber(stops: Api["Stop"][], { id, state, skipNumber }: Report) {
  const job = stops.flatMap((stop) => stop.pickups).find((pickup) => pickup.id === id);
  if (!job || state !== "done" || !bringsSkip(job)) return stops;
  const number = skipNumber ?? job.skipNumber;
  return stops.map((stop) => ({
    ...stop,
    pickups: stop.pickups.map((pickup) => {
      if (pickup.id === id) return { ...pickup, skipNumber: number };
      return pickup.skipHireId === job.skipHireId ? { ...pickup, numberOnSite: number } : pickup;
    }),
  }));
}

/** The reports that take back what was told of these pickups at this stop. */
export function undoingOf({ part, pickups }: Api["Stop"], ids: number[]): Report[] {
  const collectedUnits = pickups[0]?.state === "planned" ? part?.before : undefined;
  return ids.map((id) => ({ id, state: "planned", collectedUnits }));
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
  if (isReported) return day;
  if (!weighing) return withReport(day, report!);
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

export function missedBins(exceptions: BinException[], pickupId: number) {
  const own = exceptions.filter((exception) => exception.pickupId === pickupId);
  return own.reduce((sum, { bins }) => sum + bins, 0);
}
