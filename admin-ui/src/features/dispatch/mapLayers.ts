import L from "leaflet";
import { markerOf } from "../../ui/PlainMap";
import { asText } from "../../ui/useMap";
import { SIGNS } from "../../ui/stops";
import { isOpen, type Lane, type Stop } from "./lanes";
import { lastReportOf } from "./LaneStatus";
import type { Line } from "./useRoadLines";

const DEPOT_COLOR = "#39443f";
const SELECTED_COLOR = "#ffc400";

/** Three canvases, so that selecting or pointing at a truck does not draw a city's dots again. */
export interface Canvases {
  lines: L.Renderer;
  dots: L.Renderer;
  front: L.Renderer;
}

export function canvasesOn(map: L.Map): Canvases {
  function canvas(pane: string, zIndex: number) {
    map.createPane(pane).style.zIndex = String(zIndex);
    return L.canvas({ pane, padding: 0.2, tolerance: 2 }).addTo(map);
  }
  map.createPane("trucks").style.zIndex = "403";
  return { lines: canvas("lines", 401), dots: canvas("dots", 402), front: canvas("front", 404) };
}

export const locatedStops = (stops: Stop[]) =>
  stops.filter((stop) => stop.pickups[0]!.lat !== null);
export const pointOf = ({ pickups }: Stop): L.LatLngTuple => [pickups[0]!.lat!, pickups[0]!.lon!];

export function lineLayer(lane: Lane, line: Line, renderer: L.Renderer, isInFront = false) {
  return L.polyline(line, {
    renderer,
    color: lane.color,
    weight: isInFront ? 3.5 : 1.75,
    opacity: isInFront ? 0.95 : 0.55,
    interactive: false,
  });
}

interface DotOptions {
  renderer: L.Renderer;
  radius: number;
  onClick?(stop: Stop): void;
}

export function dotsLayer(lane: Lane, { renderer, radius, onClick }: DotOptions) {
  const stops = new Map<L.Layer, Stop>();
  for (const stop of locatedStops(lane.shown)) {
    const isWaiting = stop.pickups.some(isOpen);
    const dot = L.circleMarker(pointOf(stop), {
      renderer,
      radius: isWaiting ? radius : radius - 1,
      color: isWaiting ? "#fff" : lane.color,
      weight: 1,
      fillColor: lane.color,
      fillOpacity: isWaiting ? 1 : 0.2,
      interactive: !!onClick,
    });
    stops.set(dot, stop);
  }
  // The group listens for all its dots, which is much quicker to set up than each by itself.
  return L.featureGroup([...stops.keys()])
    .on("click", (event) => onClick?.(stops.get(event.propagatedFrom)!))
    .bindTooltip((dot) => asText(stops.get(dot)?.pickups[0]!.name ?? ""));
}

export function selectionLayer(stops: Stop[], renderer: L.Renderer, radius: number) {
  const ring = { renderer, radius, color: SELECTED_COLOR, weight: 3, fill: false };
  return L.layerGroup(
    stops.map((stop) => L.circleMarker(pointOf(stop), { ...ring, interactive: false })),
  );
}

/** The lane's number, where it last reported. */
export function truckLayer({ driver, color }: Lane, number: number, isInFront = false) {
  const report = driver?.timeline.lastReport;
  if (!report || report.lat === null || report.lon === null) return L.layerGroup();
  const title = `${driver.fullname} · ${lastReportOf(report)}`;
  const truck = markerOf({ lat: report.lat, lon: report.lon, title, color, mark: String(number) });
  if (!isInFront) truck.options.pane = "trucks";
  return truck;
}

/** The yards and disposal sites that the day's routes use, each once. */
export function depotsOf(lanes: Lane[]) {
  const visits = lanes.flatMap((lane) => lane.driver?.timeline.visits ?? []);
  const depots = visits.filter(({ kind }) => kind === "yard" || kind === "disposal");
  const pins = depots.map(({ kind, name, lat, lon }) => ({
    lat: lat!,
    lon: lon!,
    title: name!,
    mark: kind === "yard" ? SIGNS.yard : SIGNS.disposal,
    color: DEPOT_COLOR,
  }));
  return [...new Map(pins.map((pin) => [`${pin.lat} ${pin.lon}`, pin])).values()];
}
