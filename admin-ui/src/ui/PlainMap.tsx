import L from "leaflet";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { installation } from "../api/installation";
import "leaflet/dist/leaflet.css";
import "./map.css";

export interface Pin {
  lat: number;
  lon: number;
  title: string;
  /** Written in the pin. Without it the pin is a dot, of which thousands stay quick. */
  mark?: string;
  color?: string;
}

interface Props {
  label: string;
  pins: Pin[];
  line?: [lat: number, lon: number][];
  height?: number | string;
  onPick?(lat: number, lon: number): void;
}

const CZECHIA: L.LatLngTuple = [49.8, 15.5];
const GREEN = "#12704e";

// Leaflet reads a string as HTML.
function asText(text: string) {
  return Object.assign(document.createElement("span"), { textContent: text });
}

export function PlainMap({ label, pins, line, height = 360, onPick }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<L.Map>();
  const pick = useEffectEvent(({ latlng }: L.LeafletMouseEvent) => onPick?.(latlng.lat, latlng.wrap().lng));

  useEffect(() => {
    const created = L.map(box.current!, {
      preferCanvas: true,
      zoomControl: false,
      zoomAnimation: false,
      maxZoom: 19,
    }).setView(CZECHIA, 7);
    L.control.zoom({ zoomInTitle: "+", zoomOutTitle: "−" }).addTo(created);
    created.attributionControl.setPrefix(false);
    if (installation.tileUrl)
      L.tileLayer(installation.tileUrl, { attribution: "© OpenStreetMap", maxZoom: 19 }).addTo(created);
    created.on("click", (event) => pick(event));
    setMap(created);
    return () => void created.remove();
  }, []);

  const drawn = JSON.stringify([pins, line]);
  const draw = useEffectEvent((onto: L.Map) => {
    const layer = L.layerGroup([
      ...(line ? [L.polyline(line, { color: GREEN, weight: 3, opacity: 0.7 })] : []),
      ...pins.map(markerOf),
    ]);
    const bounds = L.latLngBounds(pins.map(({ lat, lon }) => [lat, lon]));
    // Someone who is placing a pin has chosen their own view.
    const isInSight = onPick && bounds.isValid() && onto.getZoom() > 7 && onto.getBounds().contains(bounds);
    if (bounds.isValid() && !isInSight) onto.fitBounds(bounds, { padding: [28, 28], maxZoom: 16, animate: false });
    return layer.addTo(onto);
  });
  useEffect(() => {
    const layer = map && draw(map);
    return () => void layer?.remove();
  }, [map, drawn]);

  return <div ref={box} className="map" role="group" aria-label={label} style={{ height }} />;
}

function markerOf({ lat, lon, title, mark, color = GREEN }: Pin) {
  if (mark === undefined) {
    return L.circleMarker([lat, lon], {
      radius: 6,
      color: "#fff",
      weight: 1,
      fillColor: color,
      fillOpacity: 1,
    }).bindTooltip(() => asText(title));
  }
  const html = asText(mark);
  html.style.background = color;
  return L.marker([lat, lon], {
    title,
    keyboard: false,
    icon: L.divIcon({ html, className: "pin", iconSize: [26, 26] }),
  });
}
