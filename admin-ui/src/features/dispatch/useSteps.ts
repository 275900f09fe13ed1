import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { newIdempotencyKey, post } from "../../api/client";
import { messageOf } from "../../api/problem";
import { useAction } from "../../crud/useApi";

/** Sends the key with its request, and says whether there is anything to undo. */
type Step = (undoKey: string) => Promise<boolean>;

/** The dispatcher's steps, one at a time, and the way back. The server knows by its key what each one changed. */
export function useSteps() {
  const [undoKeys, setUndoKeys] = useState<string[]>([]);
  const [undoRefusal, setUndoRefusal] = useState<string>();
  const queries = useQueryClient();
  // Busy only until the board shows the change, or a key pressed on seeing it would be dropped.
  const action = useAction((work: () => Promise<void>) =>
    work().then(() => queries.refetchQueries({ queryKey: ["api", "board"] })),
  );

  function remember(undoKey: string) {
    setUndoKeys((keys) => [...keys, undoKey]);
    setUndoRefusal(undefined);
  }

  function forgetLastStep() {
    setUndoKeys((keys) => keys.slice(0, -1));
    setUndoRefusal(undefined);
  }

  return {
    isBusy: action.isPending,
    canUndo: undoKeys.length > 0,
    remember,
    perform(step: Step) {
      if (action.isPending) return;
      const undoKey = newIdempotencyKey();
      action.mutate(async () => {
        if (await step(undoKey)) remember(undoKey);
      });
    },
    /** A step that cannot be undone stays, until it can be or the dispatcher gives it up. */
    undo() {
      const undoKey = undoKeys.at(-1);
      if (!undoKey || action.isPending) return;
      action.mutate(() =>
        post("board/undo", { undoKey }).then(forgetLastStep, (error) =>
          setUndoRefusal(messageOf(error)),
        ),
      );
    },
    undoRefusal,
    dismissUndoRefusal: () => setUndoRefusal(undefined),
    forgetLastStep,
  };
}
