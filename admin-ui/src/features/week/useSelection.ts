import { useMemo, useState } from "react";
import type { Stop } from "./stops";

export type Selection = ReturnType<typeof useSelection>;

/** It outlasts a change of the filter, so that stops can be gathered from several rounds. */
export function useSelection(stops: Stop[]) {
  const [keys, setKeys] = useState<ReadonlySet<number>>(new Set());
  const selected = useMemo(() => stops.filter((stop) => keys.has(stop.key)), [stops, keys]);

  function select(chosen: Stop[], isOn = true) {
    const next = new Set(keys);
    for (const { key } of chosen) {
      if (isOn) next.add(key);
      else next.delete(key);
    }
    setKeys(next);
  }

  const has = (stop: Stop) => keys.has(stop.key);
  return {
    selected,
    has,
    select,
    toggle: (chosen: Stop[]) => select(chosen, !chosen.every(has)),
    clear: () => setKeys(new Set()),
  };
}
