import L from "leaflet";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { installation } from "../api/installation";
import { listenForArea } from "./mapArea";
import "leaflet/dist/leaflet.css";
import "./map.css";

const CZECHIA: L.LatLngTuple = [49.8, 15.5];
const ATTRIBUTION =
  '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">OpenStreetMap</a>';

/** Leaflet reads a string as HTML. */
export function asText(text: string) {
  return Object.assign(document.createElement("span"), { textContent: text });
}

/** An empty map in the element that gets `box`. */
export function useMap() {
  const box = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<L.Map>();
  useEffect(() => {
    const created = L.map(box.current!, {
      preferCanvas: true,
      zoomControl: false,
      zoomAnimation: false,
      zoomSnap: 0.25,
      maxZoom: 19,
    }).setView(CZECHIA, 7);
    L.control.zoom({ zoomInTitle: "+", zoomOutTitle: "−" }).addTo(created);
    created.attributionControl.setPrefix(false);
    if (installation.tileUrl)
      L.tileLayer(installation.tileUrl, { attribution: ATTRIBUTION, maxZoom: 19 }).addTo(created);
    setMap(created);
    const sizes = new ResizeObserver(() => created.invalidateSize());
    sizes.observe(box.current!);
    return () => {
      sizes.disconnect();
      created.remove();
    };
  }, []);
  return { box, map };
}

/** While `onArea` is given, dragging draws a rectangle. */
export function useArea(map: L.Map | undefined, onArea?: (area: L.LatLngBounds) => void) {
  const choose = useEffectEvent((area: L.LatLngBounds) => onArea?.(area));
  const isDrawing = !!onArea;
  useEffect(
    () => (map && isDrawing ? listenForArea(map, (area) => choose(area)) : undefined),
    [map, isDrawing],
  );
}
