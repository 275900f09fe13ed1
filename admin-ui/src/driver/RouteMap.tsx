import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { PlainMap } from "../ui/PlainMap";
import { routePins } from "../ui/routePins";

const COLORS = { planned: "#12704e", done: "#6b7671", failed: "#b3261e", depot: "#15201b" };

export default function RouteMap({
  stops,
  onChoose,
}: {
  stops: Api["Stop"][];
  onChoose(stop: Api["Stop"]): void;
}) {
  const pins = routePins(stops, COLORS);
  return (
    <PlainMap
      label={t("driver.map")}
      pins={pins}
      line={pins.map(({ lat, lon }) => [lat, lon])}
      keepsView
      onPinClick={(index) => pins[index]!.stop.kind === "pickup" && onChoose(pins[index]!.stop)}
    />
  );
}
