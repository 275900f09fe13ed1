import type L from "leaflet";
import { useEffect, useEffectEvent } from "react";
import type { Lane } from "./lanes";
import { locatedStops, pointOf } from "./mapLayers";
import { straightLine } from "./useRoadLines";

/** Shows the picked trucks, or else the whole day, until the dispatcher takes hold of the map. */
export function useFittedView(map: L.Map | undefined, lanes: Lane[], picked: Lane[]) {
  const fit = useEffectEvent(() => {
    const inSight = picked.some((lane) => lane.stops.length) ? picked : lanes;
    const points = inSight.flatMap((lane) => locatedStops(lane.stops).map(pointOf));
    if (inSight === lanes) points.push(...lanes.flatMap(straightLine));
    if (points.length) map?.fitBounds(points, { padding: [32, 32], maxZoom: 16, animate: false });
  });
  const hasWork = lanes.some((lane) => lane.stops.length);
  const pickedIds = picked.map((lane) => lane.driverId).join();

  useEffect(() => {
    if (!map) return;
    fit();
    // The queues above the board come later, and take some of its height.
    const refit = () => fit();
    const letGo = () => void map.off("resize", refit);
    map.on("resize", refit);
    const listeners = new AbortController();
    for (const name of ["pointerdown", "wheel", "keydown"])
      map.getContainer().addEventListener(name, letGo, { signal: listeners.signal, passive: true });
    return () => {
      letGo();
      listeners.abort();
    };
  }, [map, hasWork, pickedIds]);
}
