import { Typography } from "@mui/material";
import type { ClipboardEvent } from "react";
import { useFormContext, useWatch } from "react-hook-form";
import type { Field, InputProps } from "../../crud/descriptor";
import { Decimal } from "../../crud/fields";
import type { Located } from "../../crud/show/MapCard";
import { t } from "../../i18n/catalogue";
import { editableDecimal, parseDecimal } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import { parseCoordinates } from "./coordinates";

export function useSetPosition() {
  const { setValue } = useFormContext();
  return (lat: number, lon: number) => {
    setValue("lat", editableDecimal(lat.toFixed(6)), { shouldDirty: true, shouldValidate: true });
    setValue("lon", editableDecimal(lon.toFixed(6)), { shouldDirty: true, shouldValidate: true });
  };
}

function Coordinate(props: InputProps) {
  const setPosition = useSetPosition();
  function paste(event: ClipboardEvent) {
    const pair = parseCoordinates(event.clipboardData.getData("text"));
    if (!pair) return;
    event.preventDefault();
    setPosition(...pair);
  }
  return (
    <div onPaste={paste}>
      <Decimal {...props} />
    </div>
  );
}

function PositionPicker() {
  const [lat, lon] = useWatch({ name: ["lat", "lon"] }).map((typed) =>
    parseFloat(parseDecimal(typed ?? "")),
  );
  const pins =
    Math.abs(lat!) <= 90 && Math.abs(lon!) <= 180
      ? [{ lat: lat!, lon: lon!, title: "", mark: "•" }]
      : [];
  return (
    <>
      <Typography variant="body2" color="textSecondary" sx={{ my: 1 }}>
        {t("places.pickHint")}
      </Typography>
      <PlainMap label={t("places.map")} pins={pins} height={280} onPick={useSetPosition()} />
    </>
  );
}

export function positionSection<R extends Located>(required = false) {
  const coordinate = (source: "lat" | "lon"): Field<R> => ({
    source,
    label: `places.${source}`,
    required,
    Input: Coordinate,
    toForm: editableDecimal,
    toApi: parseDecimal,
  });
  return {
    title: "places.position" as const,
    fields: [coordinate("lat"), coordinate("lon")],
    Extra: PositionPicker,
  };
}
