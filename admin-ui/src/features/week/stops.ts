import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { fold } from "../../i18n/fold";
import { NO_TRUCK_COLOR, truckColor } from "../../ui/truckColor";

export type Week = Api["Week"];
export type Lane = Api["WeekLane"];
type LaneLabel = Pick<Lane, "name" | "driverName" | "roundId" | "driverId" | "weekday">;

/** One plan on one weekday. */
export interface Stop {
  key: number;
  plan: Api["WeekPlan"];
  lane: Lane;
  /** Where that week's pickup has been moved to, once. */
  movedTo?: string;
}

export const NO_FILTER = { q: "", weekday: "", city: "", service: "", lane: "" };
export type Filter = typeof NO_FILTER;
export type Coloring = "day" | "round";

// Monday first. They differ for the colour-blind too.
const DAY_COLORS = ["#0072b2", "#d55e00", "#009e73", "#b0519a", "#b58900", "#5a4fcf", "#8b4a2f"];

export const dayColor = (weekday: number) => DAY_COLORS[weekday - 1]!;

export function colorOf(lane: Lane, coloring: Coloring) {
  if (coloring === "day") return dayColor(lane.weekday);
  // A truck has a round on every day, so the rounds take the trucks' palette by their own ids.
  if (lane.roundId) return truckColor(lane.roundId);
  return lane.driverId ? truckColor(null, lane.driverId) : NO_TRUCK_COLOR;
}

/** It stays the same from week to week. */
export const laneKey = ({ roundId, driverId, weekday }: LaneLabel) =>
  roundId ? String(roundId) : `${weekday}-${driverId ?? ""}`;

export const laneName = ({ name, driverName }: LaneLabel) =>
  name ?? t(driverName ? "week.noRound" : "pickups.unassigned");

/** Day by day, and each round in its order. */
export function stopsOf(week: Week): Stop[] {
  const plans = new Map(week.plans.map((plan) => [plan.id, plan]));
  const moved = new Map(week.moved.map((each) => [`${each.servicePlanId} ${each.ruleDate}`, each]));
  return week.lanes.flatMap((lane) =>
    lane.servicePlanIds.map((id) => ({
      key: 8 * id + lane.weekday,
      plan: plans.get(id)!,
      lane,
      movedTo: moved.get(`${id} ${lane.date}`)?.date,
    })),
  );
}

export function filtered(stops: Stop[], { q, weekday, city, service, lane }: Filter) {
  const words = fold(q).split(" ").filter(Boolean);
  const hasWords = ({ name, customer, service, city }: Stop["plan"]) => {
    const text = fold(`${name} ${customer} ${service} ${city ?? ""}`);
    return words.every((word) => text.includes(word));
  };
  return stops.filter(
    (stop) =>
      (!weekday || stop.lane.weekday === Number(weekday)) &&
      (!city || stop.plan.city === city) &&
      (!service || stop.plan.serviceId === Number(service)) &&
      (!lane || laneKey(stop.lane) === lane) &&
      (!words.length || hasWords(stop.plan)),
  );
}

/** A truck, a driver who has none, or with neither the work that nobody has. */
export interface TruckRow {
  key: string;
  name: string;
  color: string;
  lanes: Lane[];
}

export function truckRows({ vehicles, lanes }: Week): TruckRow[] {
  const rows = new Map<string, TruckRow>();
  function rowOf(key: string, name: string, color: string) {
    if (!rows.has(key)) rows.set(key, { key, name, color, lanes: [] });
    return rows.get(key)!;
  }
  // What nobody has comes first, since it waits for the dispatcher.
  const nobodys = rowOf("nobody", t("pickups.unassigned"), NO_TRUCK_COLOR);
  for (const { id, name } of vehicles) rowOf(`truck ${id}`, name, truckColor(id));
  for (const lane of lanes) {
    const { vehicle, driverId, driverName } = lane;
    if (vehicle) rows.get(`truck ${vehicle.id}`)!.lanes.push(lane);
    else if (!driverId) nobodys.lanes.push(lane);
    else rowOf(`driver ${driverId}`, driverName!, truckColor(null, driverId)).lanes.push(lane);
  }
  return [...rows.values()].filter((row) => row !== nobodys || row.lanes.length);
}

/** Monday to Friday, and a weekend day that has work. */
export const weekdaysOf = ({ lanes }: Week) =>
  [1, 2, 3, 4, 5, 6, 7].filter((day) => day < 6 || lanes.some((lane) => lane.weekday === day));
