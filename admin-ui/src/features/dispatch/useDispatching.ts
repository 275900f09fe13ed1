import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { isOpen, movesIn, movesOf, reordered, type BoardPickup, type Lane } from "./lanes";
import { text } from "./messages";

type Step = () => Promise<unknown>;
export type Dispatching = ReturnType<typeof useDispatching>;

const idsOf = (pickups: BoardPickup[]) => pickups.map(({ id }) => id);
const moveBack = (moves: ReturnType<typeof movesOf>) =>
  post("board/move", {
    moves: moves.map((move) => ({ ...move, fromDriverId: move.driverId, driverId: move.fromDriverId })),
  });

/** The dispatcher's selection, and their actions on it with the way back from each. */
export function useDispatching(board: Api["Board"]) {
  // Each pickup as it was when selected: if it has changed hands since, moving it is refused.
  const [selection, setSelection] = useState(new Map<number, BoardPickup>());
  const [undoSteps, setUndoSteps] = useState<Step[]>([]);
  const ownRevisions = useRef(new Map<number, number>());
  const queries = useQueryClient();
  // Busy only until the board shows the change, or a key pressed on seeing it would be dropped.
  const action = useAction((step: Step) => step().then(() => queries.refetchQueries({ queryKey: ["api", "board"] })));

  function perform(step: Step, back?: Step) {
    if (action.isPending) return;
    action.mutate(async () => {
      await step();
      if (back) setUndoSteps((steps) => [...steps, back]);
    });
  }

  function select(pickups: BoardPickup[], isSelected: boolean) {
    const next = new Map(selection);
    for (const pickup of pickups.filter(isOpen)) {
      if (isSelected) next.set(pickup.id, pickup);
      else next.delete(pickup.id);
    }
    setSelection(next);
  }

  const clear = () => setSelection(new Map());
  const has = (pickups: BoardPickup[]) => pickups.some(({ id }) => selection.has(id));

  async function setOrder(driverId: number, placeIds: number[], revision: number) {
    await post("board/order", { date: board.date, driverId, placeIds, revision });
    ownRevisions.current.set(driverId, revision + 1);
  }

  return {
    selected: [...selection.values()],
    isBusy: action.isPending,
    canUndo: undoSteps.length > 0,
    select,
    clear,
    has,
    toggle: (pickups: BoardPickup[]) => select(pickups, !has(pickups)),
    assign(pickups: BoardPickup[], driverId: number | null) {
      const moves = movesOf(pickups, driverId);
      if (!moves.length) return;
      perform(
        () => post("board/move", { moves }).finally(clear),
        () => moveBack(moves),
      );
    },
    reorder({ driver, stops }: Lane, placeIds: number[], target: number) {
      if (!driver || placeIds.includes(target)) return;
      const order = stops.map((stop) => stop.placeId);
      perform(
        () => setOrder(driver.driverId, reordered(order, placeIds, target), driver.revision),
        () => setOrder(driver.driverId, order, ownRevisions.current.get(driver.driverId)!),
      );
    },
    togglePins(pickups: BoardPickup[]) {
      const assigned = pickups.filter((pickup) => pickup.driverId);
      const isPinned = !assigned.every((pickup) => pickup.isPinned);
      const ids = idsOf(assigned.filter((pickup) => pickup.isPinned !== isPinned));
      const pin = (isPinned: boolean) => post("pickups/bulk", { action: "update", ids, data: { isPinned } });
      if (ids.length)
        perform(
          () => pin(isPinned).finally(clear),
          () => pin(!isPinned),
        );
    },
    keepDrivers(pickups: BoardPickup[]) {
      perform(async () => {
        const { ids } = await post<{ ids: number[] }>("board/keepDrivers", { pickupIds: idsOf(pickups) });
        showSuccess(t(text.kept, { count: ids.length }));
        clear();
      });
    },
    rememberApplied(proposal: Api["Proposal"]) {
      const moves = movesIn(proposal, board);
      const ordered = board.lanes.filter(
        (lane) => lane.isOrderedByHand && proposal.routes.some((route) => route.driverId === lane.driverId),
      );
      async function back() {
        if (moves.length) await moveBack(moves);
        for (const { driverId, placeIds, revision } of ordered) await setOrder(driverId, placeIds, revision + 1);
      }
      setUndoSteps(moves.length || ordered.length ? [back] : []);
      clear();
    },
    undo() {
      const back = undoSteps.at(-1);
      if (!back || action.isPending) return;
      setUndoSteps(undoSteps.slice(0, -1));
      perform(back);
    },
  };
}
