import { useRef, type DragEvent } from "react";
import { idsOf, isOpen, type BoardPickup, type Lane, type Stop } from "./lanes";
import type { Dispatching } from "./useDispatching";

export type Dragging = ReturnType<typeof useDragging>;

/** Dragging a stop, or with a selected one the whole selection, from a list or a timeline. */
export function useDragging(dispatching: Dispatching) {
  const dragged = useRef<BoardPickup[]>([]);
  return {
    start(event: DragEvent, stop: Stop) {
      const isSelected = dispatching.has(stop.pickups);
      dragged.current = isSelected ? dispatching.selected : stop.pickups.filter(isOpen);
      event.dataTransfer.setData("application/x-aso-stop", String(stop.key));
    },
    end() {
      dragged.current = [];
    },
    mayDropOn: (lane: Lane) => !lane.driver?.isAbsent && dragged.current.length > 0,
    /** Onto another lane it assigns, and onto a stop of the same lane it reorders. */
    drop(event: DragEvent, lane: Lane) {
      const pickups = dragged.current;
      const onto = (event.target as Element).closest<HTMLElement>("[data-stop]")?.dataset.stop;
      const ids = new Set(idsOf(pickups));
      const keys = lane.stops
        .filter((stop) => stop.pickups.some(({ id }) => ids.has(id)))
        .map(({ key }) => key);
      if (pickups.some((pickup) => pickup.driverId !== lane.driverId))
        dispatching.assign(pickups, lane.driverId);
      else if (onto && keys.length) dispatching.reorder(lane, keys, Number(onto));
    },
  };
}
