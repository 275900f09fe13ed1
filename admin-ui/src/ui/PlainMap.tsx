import L from "leaflet";
import { useEffect, useEffectEvent, useRef } from "react";
import { asText, useArea, useMap } from "./useMap";

export interface Pin {
  lat: number;
  lon: number;
  title: string;
  /** Written in the pin. Without it the pin is a dot, of which thousands stay quick. */
  mark?: string;
  color?: string;
  isSelected?: boolean;
  isFaint?: boolean;
}

interface Props {
  label: string;
  pins: Pin[];
  line?: [lat: number, lon: number][];
  height?: number | string;
  /** Fits the pins once, and then leaves the view to the user. */
  keepsView?: boolean;
  onPick?(lat: number, lon: number): void;
  onPinClick?(index: number): void;
  /** While given, dragging draws a rectangle, and this gets the pins in it. */
  onArea?(indexes: number[]): void;
}

const GREEN = "#12704e";

export function PlainMap({
  label,
  pins,
  line,
  height = 360,
  keepsView,
  onPick,
  onPinClick,
  onArea,
}: Props) {
  const { box, map } = useMap();
  const pick = useEffectEvent(({ latlng }: L.LeafletMouseEvent) =>
    onPick?.(latlng.lat, latlng.wrap().lng),
  );

  useEffect(() => void map?.on("click", (event) => pick(event)), [map]);

  const clickPin = useEffectEvent((index: number) => onPinClick?.(index));
  useArea(
    map,
    onArea &&
      ((area) =>
        onArea(pins.flatMap(({ lat, lon }, index) => (area.contains([lat, lon]) ? [index] : [])))),
  );

  const hasFitted = useRef(false);
  const drawn = JSON.stringify([pins, line]);
  const draw = useEffectEvent((onto: L.Map) => {
    const layer = L.layerGroup([
      ...(line ? [L.polyline(line, { color: GREEN, weight: 3, opacity: 0.7 })] : []),
      ...pins.map((pin, index) => markerOf(pin).on("click", () => clickPin(index))),
    ]);
    const bounds = L.latLngBounds(pins.map(({ lat, lon }) => [lat, lon]));
    // Someone who is placing a pin has chosen their own view.
    const isInSight =
      onPick && bounds.isValid() && onto.getZoom() > 7 && onto.getBounds().contains(bounds);
    if (bounds.isValid() && !isInSight && !(keepsView && hasFitted.current)) {
      onto.fitBounds(bounds, { padding: [28, 28], maxZoom: 16, animate: false });
      hasFitted.current = true;
    }
    return layer.addTo(onto);
  });
  useEffect(() => {
    const layer = map && draw(map);
    return () => void layer?.remove();
  }, [map, drawn]);

  return <div ref={box} className="map" role="group" aria-label={label} style={{ height }} />;
}

export function markerOf({
  lat,
  lon,
  title,
  mark,
  color = GREEN,
  isSelected,
  isFaint,
}: Pin): L.Layer {
  if (mark === undefined) {
    return L.circleMarker([lat, lon], {
      radius: isSelected ? 7 : 6,
      color: isSelected ? "#ffc400" : "#fff",
      weight: isSelected ? 3 : 1,
      fillColor: color,
      fillOpacity: isFaint ? 0.3 : 1,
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
