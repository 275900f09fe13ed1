import { Card, Typography } from "@mui/material";
import { t } from "../../i18n/catalogue";
import { PlainMap, type Pin } from "../../ui/PlainMap";

export interface Located {
  name: string;
  lat: number | null;
  lon: number | null;
}

// More than these are dots, which stay quick.
const MOST_MARKED = 20;

interface Props {
  places: Located[];
  caption?: string;
  onClick?(index: number): void;
}

/** Where a record is. It fills the height of the cards beside it. */
export function MapCard({ places, caption, onClick }: Props) {
  const mark = places.length > MOST_MARKED ? undefined : "•";
  const pins = places.flatMap(({ name, lat, lon }): Pin[] =>
    lat === null || lon === null ? [] : [{ lat, lon, title: name, mark }],
  );
  const words = pins.length ? caption : t("route.unlocated");
  return (
    <Card sx={{ display: "grid", gridTemplateRows: "1fr auto", "& .map": { minHeight: 220 } }}>
      {pins.length > 0 && (
        <PlainMap label={t("places.map")} pins={pins} height="100%" onPinClick={onClick} />
      )}
      {words && (
        <Typography variant="body2" color="textSecondary" sx={{ px: 2, py: 1, m: "auto" }}>
          {words}
        </Typography>
      )}
    </Card>
  );
}
