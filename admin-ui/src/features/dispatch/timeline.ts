import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { dotted, formatDuration, formatTime } from "../../i18n/format";
import { errandAt, stopState } from "../../ui/stops";
import type { Lane, Stop } from "./lanes";

export type Visit = Api["TimelineVisit"];

export const HOUR = 3600;
const USUAL_DAY = { from: 6 * HOUR, to: 15 * HOUR };
const SHORTEST_AXIS = 4 * HOUR;
// A truck that sets off this much before the hour does not cost the axis another.
const EARLY_START = 10 * 60;

/** The part of the day that the board shows, in whole hours. */
export interface Axis {
  date: string;
  from: number;
  to: number;
}

/** One thing on a row, in seconds after the day's midnight. */
export interface Block {
  kind: "stop" | "unloading" | "break" | "unrouted";
  from: number;
  to: number;
  title: string;
  state?: "behind" | "failed" | "late";
  stop?: Stop;
}

/** By the hauler's clock, in which the server writes instants. After midnight it passes 24 hours. */
export function secondsInto(date: string, instant: string) {
  return (Date.parse(`${instant.slice(0, 19)}Z`) - Date.parse(`${date}T00:00:00Z`)) / 1000;
}

/** Unrouted work follows the route. Without one it starts with the shift. */
function unroutedSpan(date: string, { endsAt, shiftFrom, unroutedS }: Api["Timeline"]) {
  const start = endsAt ?? shiftFrom;
  const from = start ? secondsInto(date, start) : USUAL_DAY.from;
  return { from, to: from + unroutedS };
}

/** It holds the shifts and the routes of all who have work. */
export function axisOf(date: string, lanes: Lane[]): Axis {
  const times: number[] = [];
  for (const { driver, pickups } of lanes) {
    if (!driver || !pickups.length) continue;
    const { shiftFrom, shiftTo, visits } = driver.timeline;
    for (const instant of [shiftFrom, shiftTo, visits[0]?.eta])
      if (instant) times.push(secondsInto(date, instant));
    times.push(...Object.values(unroutedSpan(date, driver.timeline)));
  }
  if (!times.length) return { date, ...USUAL_DAY };
  const from = Math.floor((Math.min(...times) + EARLY_START) / HOUR) * HOUR;
  const to = Math.ceil(Math.max(...times) / HOUR) * HOUR;
  return { date, from, to: Math.max(to, from + SHORTEST_AXIS) };
}

/** Where a time lies on the axis, from 0 to 100. */
export const percentOf = ({ from, to }: Axis, seconds: number) =>
  (100 * (seconds - from)) / (to - from);

export const lateBy = (visit: Visit) =>
  t("timeline.lateBy", { time: formatDuration(Math.max(visit.lateS, 60)) });

/** By the id of each visit, the lane's stop for it. A pickup's later loads have its first one's. */
export function stopsByVisit({ driver, stops }: Lane) {
  const byPickup = new Map(stops.flatMap((stop) => stop.pickups.map(({ id }) => [id, stop])));
  return new Map(
    driver?.stops.map(({ id, pickupIds }) => [
      id,
      pickupIds.map((pickupId) => byPickup.get(pickupId)).find(Boolean),
    ]),
  );
}

export function blocksOf(date: string, lane: Lane): Block[] {
  const timeline = lane.driver!.timeline;
  const stops = stopsByVisit(lane);
  const blocks: Block[] = [];
  let previousEnd = -Infinity;
  for (const visit of timeline.visits.toSorted((a, b) => Date.parse(a.eta) - Date.parse(b.eta))) {
    // A stop is reported when it is finished.
    const at = secondsInto(date, visit.eta);
    const from = visit.isAhead ? at : Math.min(at, Math.max(at - visit.stayS, previousEnd));
    const to = visit.isAhead ? at + visit.stayS : at;
    const breakEnds = Math.min(from, previousEnd + visit.breakS);
    if (breakEnds > previousEnd)
      blocks.push({ kind: "break", from: previousEnd, to: breakEnds, title: breakOf(visit) });
    if (visit.kind === "pickup" || isErrand(visit))
      blocks.push(blockOf(visit, from, to, stops.get(visit.stopId)));
    previousEnd = to;
  }
  if (timeline.unroutedS > 0) {
    const title = dotted(t("routing.unrouted"), formatDuration(timeline.unroutedS));
    blocks.push({ kind: "unrouted", ...unroutedSpan(date, timeline), title });
  }
  return blocks;
}

export const breakOf = (visit: Visit) =>
  t("timeline.break", { time: formatDuration(visit.breakS) });

/** A truck stays at a yard only for skips. */
export const isErrand = ({ kind, stayS }: Visit) =>
  kind === "yard" ? stayS > 0 : kind !== "pickup";

export function errandOf({ kind, name }: Visit) {
  return `${kind === "yard" ? t("route.emptySkips") : errandAt({ kind, skips: null })}: ${name}`;
}

function blockOf(visit: Visit, from: number, to: number, stop?: Stop): Block {
  const name = stop ? `${stop.number}. ${stop.pickups[0]!.name}` : errandOf(visit);
  const title = dotted(formatTime(visit.eta), name, visit.lateS > 0 && lateBy(visit));
  return { kind: stop ? "stop" : "unloading", from, to, title, state: stateOf(visit, stop), stop };
}

function stateOf(visit: Visit, stop?: Stop): Block["state"] {
  if (stop && stopState(stop) === "failed") return "failed";
  if (!visit.isAhead) return "behind";
  return visit.lateS > 0 ? "late" : undefined;
}
