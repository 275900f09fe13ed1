import type { Api } from "../../api/types";
import { fold } from "../../i18n/fold";

export type BoardPickup = Api["BoardPickup"];

/** One visit to a place. A route may come to a place twice. */
export interface Stop {
  /** The id of its oldest pickup, which names it both before and after it gets onto the stored route. */
  key: number;
  number: number;
  farFromRoadM?: number | null;
  pickups: BoardPickup[];
}

export interface Lane {
  /** The lane of unassigned pickups has none. */
  driver?: Api["Lane"];
  driverId: number | null;
  color: string;
  pickups: BoardPickup[];
  stops: Stop[];
  shown: Stop[];
}

const UNASSIGNED_COLOR = "#6b7570";
const COLORS = [
  "#1d63b8",
  "#c2570c",
  "#12704e",
  "#9333a8",
  "#be1f4d",
  "#0b7d8f",
  "#8a6d00",
  "#4f46c8",
  "#5a7d0f",
  "#8b4a2f",
];

export const isOpen = (pickup: BoardPickup) => pickup.state === "planned";
export const idsOf = (pickups: BoardPickup[]) => pickups.map(({ id }) => id);
export const openPickupsOf = (stops: Stop[]) =>
  stops.flatMap((stop) => stop.pickups.filter(isOpen));

export function grouped<Key>(pickups: BoardPickup[], keyOf: (pickup: BoardPickup) => Key) {
  const groups = new Map<Key, BoardPickup[]>();
  for (const pickup of pickups) {
    if (!groups.get(keyOf(pickup))?.push(pickup)) groups.set(keyOf(pickup), [pickup]);
  }
  return groups;
}

/** The open ones of these pickups that the lane's vehicle may not carry. */
export const notCarried = (driver: Api["Lane"] | undefined, pickups: BoardPickup[]) =>
  pickups.filter(
    (pickup) => isOpen(pickup) && driver?.serviceIds?.includes(pickup.serviceId) === false,
  );

/** The stops of the stored route, and then by place the pickups that it lacks. */
function stopsOf(driver: Api["Lane"] | undefined, pickups: BoardPickup[]): Stop[] {
  const routed = driver?.stops ?? [];
  const stopIds = new Map(routed.flatMap((stop) => stop.pickupIds.map((id) => [id, stop.id])));
  const farByStop = new Map<number | undefined, number | null>(
    routed.map((stop) => [stop.id, stop.farFromRoadM]),
  );
  const byStop = grouped(pickups, ({ id }) => stopIds.get(id));
  const others = [
    ...grouped(byStop.get(undefined) ?? [], (pickup) => pickup.pickupPlaceId).values(),
  ];
  const isExpress = (here: BoardPickup[]) => Number(here.some((pickup) => pickup.isExpress));
  if (!driver) others.sort((a, b) => isExpress(b) - isExpress(a));
  return [...routed.map(({ id }) => byStop.get(id) ?? []), ...others]
    .filter((here) => here.length)
    .map((here, position) => ({
      key: Math.min(...idsOf(here)),
      number: position + 1,
      pickups: here,
      farFromRoadM: farByStop.get(stopIds.get(here[0]!.id)),
    }));
}

export function lanesOf(board: Api["Board"], filter: string): Lane[] {
  const words = fold(filter).split(/\s+/).filter(Boolean);
  const matches = ({ name, customer, service }: BoardPickup) => {
    const facts = fold(`${name} ${customer} ${service}`);
    return words.every((word) => facts.includes(word));
  };
  const byDriver = grouped(board.pickups, (pickup) => pickup.driverId);
  return [undefined, ...board.lanes].map((driver, index) => {
    const driverId = driver?.driverId ?? null;
    const pickups = byDriver.get(driverId) ?? [];
    const stops = stopsOf(driver, pickups);
    const shown = words.length
      ? stops
          .map((stop) => ({ ...stop, pickups: stop.pickups.filter(matches) }))
          .filter((s) => s.pickups.length)
      : stops;
    return {
      driver,
      driverId,
      color: driver ? COLORS[(index - 1) % COLORS.length]! : UNASSIGNED_COLOR,
      pickups,
      stops,
      shown,
    };
  });
}

/** Moves that say from whom each pickup comes, so that the server can refuse what has changed meanwhile. */
export function movesOf(pickups: BoardPickup[], driverId: number | null) {
  const moving = pickups.filter((pickup) => pickup.driverId !== driverId);
  return [...grouped(moving, (pickup) => pickup.driverId)].map(([fromDriverId, group]) => ({
    pickupIds: idsOf(group),
    fromDriverId,
    driverId,
  }));
}

/** The order once `moved` take the position of `target`: before it when moving up, after it when moving down. */
export function reordered(order: number[], moved: number[], target: number) {
  if (moved.includes(target)) return order;
  const moving = order.filter((id) => moved.includes(id));
  const rest = order.filter((id) => !moved.includes(id));
  const at = rest.indexOf(target) + (order.indexOf(moving[0]!) < order.indexOf(target) ? 1 : 0);
  return [...rest.slice(0, at), ...moving, ...rest.slice(at)];
}

/** The moves that applying a proposal makes. */
export function movesIn({ routes, unassigned }: Api["Proposal"], board: Api["Board"]) {
  const driverOf = new Map<number, number | null>(unassigned.map((left) => [left.pickupId, null]));
  for (const { stops, driverId } of routes)
    for (const id of stops.flatMap((stop) => stop.pickupIds)) driverOf.set(id, driverId);
  const planned = board.pickups.filter((pickup) => isOpen(pickup) && driverOf.has(pickup.id));
  return [...grouped(planned, ({ id }) => driverOf.get(id) ?? null)].flatMap(([driverId, group]) =>
    movesOf(group, driverId),
  );
}
