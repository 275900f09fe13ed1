import { useState } from "react";
import type { Lane } from "./lanes";

// So many lists fit on a screen beside their rows.
const MOST_OPEN_AT_FIRST = 4;

export type Expansion = ReturnType<typeof useExpansion>;

/** Which rows are open. Those of a small fleet start so, as do the few that match a filter. */
export function useExpansion(lanes: Lane[]) {
  const [chosen, setChosen] = useState(new Map<number | null, boolean>());
  const isFiltered = lanes[0]!.filter.trim() !== "";
  const candidates = isFiltered ? lanes.filter((lane) => lane.shown.length) : lanes;
  const opensByItself = (lane: Lane) =>
    candidates.length <= MOST_OPEN_AT_FIRST && candidates.includes(lane);
  const has = (lane: Lane) => chosen.get(lane.driverId) ?? opensByItself(lane);
  return {
    has,
    toggle: (lane: Lane) => setChosen(new Map(chosen).set(lane.driverId, !has(lane))),
    /** The trucks that the dispatcher has picked out of a fleet, which the map brings forward. */
    picked: lanes.filter(
      (lane) => lane.driver && chosen.get(lane.driverId) && lanes.length > MOST_OPEN_AT_FIRST,
    ),
  };
}
