import { useState } from "react";
import { post } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { tellOutcome } from "../pickups/actions";
import {
  grouped,
  idsOf,
  isOpen,
  movesOf,
  notCarried,
  reordered,
  type BoardPickup,
  type Lane,
} from "./lanes";
import { useSteps } from "./useSteps";

export type Dispatching = ReturnType<typeof useDispatching>;

/** A move that waits for the dispatcher's word, since the lane's vehicle may not carry all of it. */
export interface DoubtfulMove {
  driver: Api["Lane"];
  pickups: BoardPickup[];
}

/** The dispatcher's selection, and their actions on it. */
export function useDispatching(board: Api["Board"]) {
  // Each pickup as it was when selected: if it has changed hands since, moving it is refused.
  const [selection, setSelection] = useState(new Map<number, BoardPickup>());
  const [doubtfulMove, setDoubtfulMove] = useState<DoubtfulMove>();
  const [exceptions, setExceptions] = useState<Api["DriverException"][]>([]);
  const { perform, ...steps } = useSteps();
  const isReadOnly = !can("move", "board");

  function select(pickups: BoardPickup[], isSelected: boolean) {
    if (isReadOnly) return;
    const next = new Map(selection);
    for (const pickup of pickups.filter(isOpen)) {
      if (isSelected) next.set(pickup.id, pickup);
      else next.delete(pickup.id);
    }
    setSelection(next);
  }

  const clear = () => setSelection(new Map());
  const has = (pickups: BoardPickup[]) => pickups.some(({ id }) => selection.has(id));

  function move(pickups: BoardPickup[], driverId: number | null) {
    const moves = movesOf(pickups, driverId);
    if (!moves.length) return;
    perform(async (undoKey) => {
      const { assigned, skipped } = await post<Api["Assigned"]>("board/move", {
        moves,
        undoKey,
      }).finally(clear);
      tellOutcome([], skipped);
      return assigned.length > 0;
    });
  }

  /** A round may bring a truck of its own, which only the server can tell. */
  function moveIfCarried(doubtful: DoubtfulMove) {
    const { driverId } = doubtful.driver;
    const doubt = () => setDoubtfulMove(doubtful);
    post<Api["LoadCheck"]>("board/checkLoad", {
      driverId,
      pickupIds: idsOf(doubtful.pickups),
    }).then(
      ({ services }) => (services.length ? doubt() : move(doubtful.pickups, driverId)),
      doubt,
    );
  }

  return {
    ...steps,
    /** Then nothing can be selected, and so nothing moved. */
    isReadOnly,
    selected: [...selection.values()],
    select,
    clear,
    has,
    toggle: (pickups: BoardPickup[]) => select(pickups, !has(pickups)),
    assign(pickups: BoardPickup[], driverId: number | null) {
      const driver = board.lanes.find((lane) => lane.driverId === driverId);
      const moving = pickups.filter((pickup) => pickup.driverId !== driverId);
      if (driver && notCarried(driver, moving).length) moveIfCarried({ driver, pickups: moving });
      else move(moving, driverId);
    },
    doubtfulMove,
    /** Moves those of its pickups that the dispatcher agreed to. */
    settleMove(pickups: BoardPickup[]) {
      if (doubtfulMove) move(pickups, doubtfulMove.driver.driverId);
      setDoubtfulMove(undefined);
    },
    reorder({ driver, stops }: Lane, movedKeys: number[], targetKey: number) {
      if (isReadOnly || !driver || movedKeys.includes(targetKey)) return;
      const byKey = new Map(stops.map((stop) => [stop.key, stop]));
      const order = reordered([...byKey.keys()], movedKeys, targetKey);
      const pickupIds = order.flatMap((key) => idsOf(byKey.get(key)!.pickups));
      const { driverId, revision } = driver;
      perform(async (undoKey) => {
        await post("board/order", { date: board.date, driverId, pickupIds, revision, undoKey });
        return true;
      });
    },
    togglePins(pickups: BoardPickup[]) {
      const assigned = pickups.filter((pickup) => pickup.driverId);
      const isPinned = !assigned.every((pickup) => pickup.isPinned);
      const byDriver = grouped(assigned, (pickup) => pickup.driverId);
      const pins = [...byDriver].map(([driverId, theirs]) => ({
        driverId,
        pickupIds: idsOf(theirs),
      }));
      if (!pins.length) return;
      perform(async (undoKey) => {
        const { ids } = await post<Api["Ids"]>("board/pin", { pins, isPinned, undoKey }).finally(
          clear,
        );
        return ids.length > 0;
      });
    },
    keepDrivers(pickups: BoardPickup[]) {
      perform(async (undoKey) => {
        const kept = await post<Api["KeptDrivers"]>("board/keepDrivers", {
          pickupIds: idsOf(pickups),
          undoKey,
        });
        showSuccess(t("dispatch.kept", { count: kept.ids.length }));
        setExceptions(kept.exceptions ?? []);
        clear();
        return kept.ids.length > 0;
      });
    },
    keepRound({ driverId, revision }: Api["Lane"]) {
      perform(async (undoKey) => {
        const asked = { date: board.date, driverId, revision, undoKey };
        for (const { name, fromDate } of await post<Api["KeptRound"][]>("board/keepRound", asked))
          showSuccess(t("rounds.kept", { name, day: formatDay(fromDate) }));
        return true;
      });
    },
    /** The later pickups that did not get the kept driver. */
    exceptions,
    dismissExceptions: () => setExceptions([]),
    undo() {
      setExceptions([]);
      // What is selected remembers its drivers, which the undo may change.
      clear();
      steps.undo();
    },
  };
}
