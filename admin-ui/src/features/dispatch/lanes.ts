import type { Api } from "../../api/types";
import { fold } from "../../i18n/fold";
import { partOf } from "../../ui/stops";
import { truckColor } from "../../ui/truckColor";

export type BoardPickup = Api["BoardPickup"];

/** One visit to a place. A route may come to a place twice. */
export interface Stop {
  /** The id of its oldest pickup, which names it both before and after it gets onto the stored route. */
  key: number;
  /** Of its stop on the stored route. */
  id?: number;
  number: number;
  farFromRoadM?: number | null;
  /** Such as "500 of 800", for the first load of a pickup that takes several. */
  partText?: string;
  pickups: BoardPickup[];
}

export interface Lane {
  /** The lane of unassigned pickups has none. */
  driver?: Api["Lane"];
  driverId: number | null;
  color: string;
  /** Another driver has work left with its truck too. */
  sharesTruck: boolean;
  pickups: BoardPickup[];
  stops: Stop[];
  /** What the dispatcher has typed, and the stops that match it. */
  filter: string;
  shown: Stop[];
}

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

export const partAt = (stop?: Api["LaneStop"]) =>
  stop?.partUnits && stop.partOf ? partOf(stop.partUnits, stop.partOf) : undefined;

/** The stops of the stored route, and then by place the pickups that it lacks. */
function stopsOf(driver: Api["Lane"] | undefined, pickups: BoardPickup[]): Stop[] {
  const ownIds = new Set(idsOf(pickups));
  const routed = (driver?.stops ?? []).filter((stop) =>
    stop.pickupIds.some((id) => ownIds.has(id)),
  );
  // A pickup that takes several loads is moved as one, so it is listed at its first stop.
  const positions = new Map<number, number>();
  for (const [position, stop] of routed.entries())
    for (const id of stop.pickupIds) if (!positions.has(id)) positions.set(id, position);
  const byPosition = grouped(pickups, ({ id }) => positions.get(id));

  const unrouted = [
    ...grouped(byPosition.get(undefined) ?? [], (pickup) => pickup.pickupPlaceId).values(),
  ];
  const isExpress = (here: BoardPickup[]) => Number(here.some((pickup) => pickup.isExpress));
  if (!driver) unrouted.sort((a, b) => isExpress(b) - isExpress(a));

  return [...routed.map((_, position) => byPosition.get(position) ?? []), ...unrouted]
    .map((here, position) => ({
      key: Math.min(...idsOf(here)),
      id: routed[position]?.id,
      number: position + 1,
      pickups: here,
      partText: partAt(routed[position]),
      farFromRoadM: routed[position]?.farFromRoadM,
    }))
    .filter((stop) => stop.pickups.length);
}

function laneOf(
  driver: Api["Lane"] | undefined,
  pickups: BoardPickup[],
  filter: string,
  sharesTruck: boolean,
): Lane {
  const words = fold(filter).split(/\s+/).filter(Boolean);
  const matches = ({ name, customer, service }: BoardPickup) => {
    const facts = fold(`${name} ${customer} ${service}`);
    return words.every((word) => facts.includes(word));
  };
  const stops = stopsOf(driver, pickups);
  const shown = words.length
    ? stops
        .map((stop) => ({ ...stop, pickups: stop.pickups.filter(matches) }))
        .filter((stop) => stop.pickups.length)
    : stops;
  return {
    driver,
    driverId: driver?.driverId ?? null,
    color: truckColor(driver?.vehicle?.id, driver?.driverId),
    sharesTruck,
    filter,
    pickups,
    stops,
    shown,
  };
}

// By the lane as the server sent it, or for the unassigned by their first pickup. A poll replaces
// those objects together with all the lane's pickups.
const knownLanes = new WeakMap<object, Lane>();

/** A lane that has not changed stays the same object, so its timeline and its dots are not drawn again. */
export function lanesOf(board: Api["Board"], filter: string): Lane[] {
  const byDriver = grouped(board.pickups, (pickup) => pickup.driverId);
  const working = board.lanes.filter(
    (lane) => lane.vehicle && byDriver.get(lane.driverId)?.some(isOpen),
  );
  const sharing = working.filter((lane) =>
    working.some((other) => other !== lane && other.vehicle!.id === lane.vehicle!.id),
  );
  return [undefined, ...board.lanes].map((driver) => {
    const pickups = byDriver.get(driver?.driverId ?? null) ?? [];
    const source = driver ?? pickups[0] ?? board;
    const known = knownLanes.get(source);
    const sharesTruck = !!driver && sharing.includes(driver);
    const isKnown = known?.filter === filter && known.sharesTruck === sharesTruck;
    const lane = isKnown ? known : laneOf(driver, pickups, filter, sharesTruck);
    knownLanes.set(source, lane);
    return lane;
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
