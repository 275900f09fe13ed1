import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { PlainMap } from "../ui/PlainMap";
import { stopState } from "../ui/stops";
import { text } from "./messages";

const COLORS = { planned: "#12704e", done: "#6b7671", failed: "#b3261e" };

export default function RouteMap({ stops, onChoose }: { stops: Api["Stop"][]; onChoose(stop: Api["Stop"]): void }) {
  const visits = stops.filter((stop) => stop.kind === "pickup");
  const located = stops.filter((stop) => stop.lat !== null);
  const pins = located.map((stop) => ({
    lat: stop.lat!,
    lon: stop.lon!,
    title: stop.name,
    mark: { pickup: String(visits.indexOf(stop) + 1), yard: "⌂", disposal: "▼" }[stop.kind],
    color: stop.kind === "pickup" ? COLORS[stopState(stop)] : "#15201b",
  }));
  return (
    <PlainMap
      label={t(text.map)}
      pins={pins}
      line={pins.map(({ lat, lon }) => [lat, lon])}
      keepsView
      onPinClick={(index) => located[index]!.kind === "pickup" && onChoose(located[index]!)}
    />
  );
}
