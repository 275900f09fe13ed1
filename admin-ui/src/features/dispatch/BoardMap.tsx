import Area from "@mui/icons-material/HighlightAltOutlined";
import { Button } from "@mui/material";
import { useState } from "react";
import { t } from "../../i18n/catalogue";
import { PlainMap } from "../../ui/PlainMap";
import { isOpen, type Lane } from "./lanes";
import type { Dispatching } from "./useDispatching";

export function BoardMap({ lanes, dispatching }: { lanes: Lane[]; dispatching: Dispatching }) {
  const [isDrawing, setDrawing] = useState(false);
  const stops = lanes.flatMap(({ shown, color }) =>
    shown
      .filter(({ pickups }) => pickups[0]!.lat !== null)
      .map(({ pickups }) => ({ pickups, color })),
  );
  const pins = stops.map(({ pickups, color }) => ({
    lat: pickups[0]!.lat!,
    lon: pickups[0]!.lon!,
    title: pickups[0]!.name,
    color,
    isSelected: dispatching.has(pickups),
    isFaint: !pickups.some(isOpen),
  }));

  function selectArea(indexes: number[]) {
    dispatching.select(
      indexes.flatMap((index) => stops[index]!.pickups),
      true,
    );
    setDrawing(false);
  }

  return (
    <>
      <PlainMap
        label={t("places.map")}
        pins={pins}
        height="100%"
        keepsView
        onPinClick={(index) => dispatching.toggle(stops[index]!.pickups)}
        onArea={isDrawing ? selectArea : undefined}
      />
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
