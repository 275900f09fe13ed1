import { Alert, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { dotted, formatMetres } from "../../i18n/format";

const NAMED = 12;

/** The stops of a proposal that are a long way from their road, the farthest first. */
export function FarStops({ stops }: { stops: Api["ProposedStop"][] }) {
  const farthestFirst = stops
    .flatMap(({ name, farFromRoadM }) => (farFromRoadM ? [{ name, metres: farFromRoadM }] : []))
    .sort((a, b) => b.metres - a.metres);
  const places = [
    ...new Set(farthestFirst.map(({ name, metres }) => `${name} (${formatMetres(metres)})`)),
  ];
  if (!places.length) return null;
  const unnamed = places.length - NAMED;
  return (
    <Alert severity="warning">
      {t("routing.farStops")}
      <Typography variant="body2">
        {dotted(...places.slice(0, NAMED), unnamed > 0 && t("crud.andMore", { count: unnamed }))}
      </Typography>
    </Alert>
  );
}
