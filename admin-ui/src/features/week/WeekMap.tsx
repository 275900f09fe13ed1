import Area from "@mui/icons-material/HighlightAltOutlined";
import { Button } from "@mui/material";
import L from "leaflet";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { t } from "../../i18n/catalogue";
import { dotted, formatWeekday } from "../../i18n/format";
import { asText, useArea, useMap } from "../../ui/useMap";
import { colorOf, laneName, type Coloring, type Lane, type Stop } from "./stops";
import type { Selection } from "./useSelection";

// More lines than this hide the stops.
const MOST_LINES = 12;
// Among more dots than this, each is drawn smaller.
const CROWD = 800;
const CLEAR_OF_BUTTONS: L.FitBoundsOptions = {
  paddingTopLeft: [24, 52],
  paddingBottomRight: [24, 16],
};

interface Spot {
  point: L.LatLngTuple;
  stops: Stop[];
}

interface Props {
  stops: Stop[];
  coloring: Coloring;
  /** The map fits its stops again when this changes. */
  view: string;
  /** Absent for someone who may only look. */
  selection?: Selection;
}

export function WeekMap({ stops, coloring, view, selection }: Props) {
  const { box, map } = useMap();
  const [isDrawing, setDrawing] = useState(false);
  const spots = useMemo(() => spotsOf(stops), [stops]);
  const radius = spots.length > CROWD ? 3.5 : 6;

  const toggle = useEffectEvent((spot: Spot) => selection?.toggle(spot.stops));
  useEffect(() => {
    if (!map) return;
    const dots = spots.map((spot) =>
      dotOf(spot, coloring, radius)
        .on("click", () => toggle(spot))
        .bindTooltip(() => asText(describe(spot))),
    );
    const layer = L.layerGroup([...linesOf(stops, coloring), ...dots]).addTo(map);
    return () => void layer.remove();
  }, [map, stops, spots, coloring, radius]);

  // A layer of its own, so that selecting does not make a city's dots again.
  const selected = selection?.selected;
  useEffect(() => {
    if (!map || !selected) return;
    const ring = { radius: radius + 3, color: "#ffc400", fill: false, interactive: false };
    const rings = spotsOf(selected).map(({ point }) => L.circleMarker(point, ring));
    const layer = L.layerGroup(rings).addTo(map);
    return () => void layer.remove();
  }, [map, selected, spots, radius]);

  const fit = useEffectEvent((onto: L.Map) => {
    const bounds = L.latLngBounds(spots.map(({ point }) => point));
    if (bounds.isValid())
      onto.fitBounds(bounds, { ...CLEAR_OF_BUTTONS, maxZoom: 16, animate: false });
  });
  useEffect(() => map && fit(map), [map, view]);

  function selectArea(area: L.LatLngBounds) {
    selection?.select(spots.flatMap((spot) => (area.contains(spot.point) ? spot.stops : [])));
    setDrawing(false);
  }
  useArea(map, isDrawing ? selectArea : undefined);

  return (
    <div className="week-map">
      <div ref={box} className="map" role="group" aria-label={t("places.map")} />
      {selection && (
        <Button
          size="small"
          variant={isDrawing ? "contained" : "outlined"}
          aria-pressed={isDrawing}
          startIcon={<Area />}
          onClick={() => setDrawing(!isDrawing)}
          sx={{ bgcolor: isDrawing ? undefined : "background.paper" }}
        >
          {t("dispatch.selectArea")}
        </Button>
      )}
    </div>
  );
}

const pointOf = ({ plan: { lat, lon } }: Stop): L.LatLngTuple | undefined =>
  lat === null || lon === null ? undefined : [lat, lon];

function spotsOf(stops: Stop[]) {
  const spots = new Map<string, Spot>();
  for (const stop of stops) {
    const point = pointOf(stop);
    if (!point) continue;
    const key = point.join();
    if (!spots.has(key)) spots.set(key, { point, stops: [] });
    spots.get(key)!.stops.push(stop);
  }
  return [...spots.values()];
}

/** A place with a second day or round wears it as a rim. */
function dotOf({ point, stops }: Spot, coloring: Coloring, radius: number) {
  const [fillColor, second] = new Set(stops.map((stop) => colorOf(stop.lane, coloring)));
  const rim = second ? { color: second, weight: radius / 2.5 } : { color: "#fff", weight: 1 };
  return L.circleMarker(point, { radius, fillColor, fillOpacity: 1, ...rim });
}

function linesOf(stops: Stop[], coloring: Coloring) {
  const paths = new Map<Lane, L.LatLngTuple[]>();
  for (const stop of stops) {
    const point = pointOf(stop);
    if (!point || !stop.lane.roundId) continue;
    if (!paths.has(stop.lane)) paths.set(stop.lane, []);
    paths.get(stop.lane)!.push(point);
  }
  if (paths.size > MOST_LINES) return [];
  return [...paths].map(([lane, path]) =>
    L.polyline(path, {
      color: colorOf(lane, coloring),
      weight: 2,
      opacity: 0.6,
      interactive: false,
    }),
  );
}

function describe({ stops }: Spot) {
  const visits = new Set(
    stops.map(({ lane }) => `${formatWeekday(lane.weekday)} ${laneName(lane)}`),
  );
  return dotted(stops[0]!.plan.name, ...[...visits].slice(0, 4), visits.size > 4 && "…");
}
