import Area from "@mui/icons-material/HighlightAltOutlined";
import { Button } from "@mui/material";
import L from "leaflet";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { t } from "../../i18n/catalogue";
import { markerOf } from "../../ui/PlainMap";
import { useArea, useMap } from "../../ui/useMap";
import type { Lane, Stop } from "./lanes";
import {
  canvasesOn,
  depotsOf,
  dotsLayer,
  lineLayer,
  locatedStops,
  pointOf,
  selectionLayer,
  truckLayer,
  type Canvases,
} from "./mapLayers";
import type { Dispatching } from "./useDispatching";
import { useFittedView } from "./useFittedView";
import { straightLine, useRoadLines, type Line } from "./useRoadLines";

// With more pickups than this, dots are small.
const CROWD = 400;

interface Props {
  date: string;
  lanes: Lane[];
  /** These stand out, and the others fade. */
  picked: Lane[];
  dispatching: Dispatching;
}

interface Surface {
  map: L.Map;
  canvases: Canvases;
}

export function BoardMap({ date, lanes, picked, dispatching }: Props) {
  const { box, map } = useMap();
  const [surface, setSurface] = useState<Surface>();
  const [isDrawing, setDrawing] = useState(false);
  const pointedAt = usePointedRow();
  const roadLines = useRoadLines(date, lanes);
  const stops = lanes.flatMap((lane) => locatedStops(lane.shown));
  const isCrowded = lanes.flatMap((lane) => lane.pickups).length > CROWD;
  const radius = isCrowded ? 3.5 : 5.5;
  const depots = depotsOf(lanes);

  // eslint-disable-next-line react-hooks/set-state-in-effect -- the canvases need Leaflet's map
  useEffect(() => map && setSurface({ map, canvases: canvasesOn(map) }), [map]);

  useFittedView(map, lanes, picked);

  useLayer(surface, [JSON.stringify(depots)], () => L.layerGroup(depots.map(markerOf)));
  const selected = stops.filter((stop) => dispatching.has(stop.pickups));
  useLayer(surface, [selected.map(pointOf).join(), radius], ({ front }) =>
    selectionLayer(selected, front, radius + 2),
  );

  function selectArea(area: L.LatLngBounds) {
    const inside = stops.filter((stop) => area.contains(pointOf(stop)));
    dispatching.select(
      inside.flatMap((stop) => stop.pickups),
      true,
    );
    setDrawing(false);
  }
  useArea(map, isDrawing ? selectArea : undefined);

  return (
    <>
      <div
        ref={box}
        className="map"
        role="group"
        aria-label={t("places.map")}
        data-is-crowded={isCrowded ? "" : undefined}
        data-has-picked={picked.length ? "" : undefined}
      />
      {lanes.map((lane, number) => (
        <LaneOnMap
          key={lane.driverId}
          {...{ surface, lane, number, radius }}
          roadLine={roadLines[number]}
          isInFront={picked.includes(lane) || number === pointedAt}
          onClick={(stop) => dispatching.toggle(stop.pickups)}
        />
      ))}
      {!dispatching.isReadOnly && (
        <Button
          size="small"
          variant={isDrawing ? "contained" : "outlined"}
          aria-pressed={isDrawing}
          startIcon={<Area />}
          onClick={() => setDrawing(!isDrawing)}
          sx={{
            position: "absolute",
            top: 10,
            right: 10,
            bgcolor: isDrawing ? undefined : "background.paper",
          }}
        >
          {t("dispatch.selectArea")}
        </Button>
      )}
    </>
  );
}

interface LaneProps {
  surface?: Surface;
  lane: Lane;
  number: number;
  radius: number;
  roadLine?: Line;
  isInFront: boolean;
  onClick(stop: Stop): void;
}

/** One truck's layers, which are made again only when that lane changes. */
function LaneOnMap({ surface, lane, number, radius, roadLine, isInFront, onClick }: LaneProps) {
  const latest = useRef(onClick);
  useEffect(() => void (latest.current = onClick));
  const line = () => roadLine ?? straightLine(lane);

  useLayer(surface, [roadLine ?? lane.driver, lane.color], ({ lines }) =>
    lineLayer(lane, line(), lines),
  );
  useLayer(surface, [lane, radius], ({ dots }) =>
    dotsLayer(lane, { renderer: dots, radius, onClick: (stop) => latest.current(stop) }),
  );
  useLayer(surface, [lane.driver, number], () => truckLayer(lane, number));
  useLayer(isInFront ? surface : undefined, [lane, roadLine, radius, number], ({ front }) =>
    L.layerGroup([
      lineLayer(lane, line(), front, true),
      dotsLayer(lane, { renderer: front, radius: Math.max(radius, 4.5) }),
      truckLayer(lane, number, true),
    ]),
  );
  return null;
}

/** Keeps a layer on the map, and makes it anew when what it shows has changed. */
function useLayer(
  surface: Surface | undefined,
  shows: unknown[],
  make: (canvases: Canvases) => L.Layer,
) {
  const add = useEffectEvent(({ map, canvases }: Surface) => make(canvases).addTo(map));
  useEffect(() => {
    const layer = surface && add(surface);
    return () => void layer?.remove();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller names them
  }, [surface, ...shows]);
}

/** The number of the row under the mouse. The map listens itself, so that the rows are not drawn again. */
function usePointedRow() {
  const [number, setNumber] = useState<number>();
  useEffect(() => {
    function point({ target }: PointerEvent) {
      const row = (target as Element).closest<HTMLElement>("[data-lane]");
      setNumber(row ? Number(row.dataset.lane) : undefined);
    }
    addEventListener("pointerover", point);
    return () => removeEventListener("pointerover", point);
  }, []);
  return number;
}
