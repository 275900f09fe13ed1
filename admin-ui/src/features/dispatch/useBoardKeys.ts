import { useEffect, useEffectEvent, useRef } from "react";
import type { Lane } from "./lanes";
import type { Dispatching } from "./useDispatching";

// How long a digit waits for a second one, where a row's number could have two.
const SECOND_DIGIT_MS = 700;

/** Hears the keys that are not meant for a field, a dialog or a menu. */
export function useKeys(onKey: (event: KeyboardEvent) => void) {
  const hear = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.target as Element).closest("input, textarea, [role=dialog], [role=menu]"))
      onKey(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => hear(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

export const hasModifier = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;

export function useBoardKeys(lanes: Lane[], dispatching: Dispatching) {
  const waiting = useRef<{ number: number; timer: number }>(undefined);
  function stopWaiting() {
    clearTimeout(waiting.current?.timer);
    waiting.current = undefined;
  }
  useEffect(() => stopWaiting, []);

  function assign(number: number) {
    stopWaiting();
    const lane = lanes[number];
    if (lane && !lane.driver?.isAbsent) dispatching.assign(dispatching.selected, lane.driverId);
  }

  function typeDigit(digit: number) {
    const number = 10 * (waiting.current?.number ?? 0) + digit;
    stopWaiting();
    if (number === 0 || 10 * number >= lanes.length) assign(number);
    else waiting.current = { number, timer: window.setTimeout(assign, SECOND_DIGIT_MS, number) };
  }

  useKeys((event) => {
    if (dispatching.isReadOnly) return;
    // By position, since the Czech top row gives letters.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (hasModifier(event)) {
      if (event.key !== "z") return;
      stopWaiting();
      dispatching.undo();
    } else if (digit) typeDigit(Number(digit));
    else if (event.key === "p") dispatching.togglePins(dispatching.selected);
    else if (event.key === "Escape") {
      stopWaiting();
      dispatching.clear();
    }
  });
}
