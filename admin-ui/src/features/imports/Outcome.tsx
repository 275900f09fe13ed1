import { Card, Typography } from "@mui/material";
import { Columns } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import type { HowRead } from "./Assumptions";
import type { HeldCells, HeldRow } from "./HeldRows";
import type { Question, Schedule } from "./Schedules";

export const KINDS = {
  customers: "customers.list",
  pickupPlaces: "places.list",
  services: "services.list",
  servicePlans: "plans.short",
} as const;
type Counts = Record<keyof typeof KINDS, number>;

export interface Report extends HowRead {
  rows: number;
  created: Counts;
  updated: Counts;
  problems: HeldRow[];
  // Only a dry run has these.
  points?: [lat: number, lon: number, name: string][];
  schedules?: Schedule[];
  questions?: Question[];
  heldCells?: HeldCells;
}

export function Totals({ report: { created, updated } }: { report: Report }) {
  return (
    <Columns least={150}>
      {(Object.keys(KINDS) as (keyof Counts)[]).map((kind) => (
        <Card key={kind} role="group" aria-label={t(KINDS[kind])} sx={{ p: 2 }}>
          <Typography variant="body2" color="textSecondary">
            {t(KINDS[kind])}
          </Typography>
          <Typography
            sx={{ fontSize: 26, fontWeight: 650 }}
          >{`+${formatNumber(created[kind])}`}</Typography>
          <Typography variant="body2" color="textSecondary">
            {t("imports.updated", { count: updated[kind] })}
          </Typography>
        </Card>
      ))}
    </Columns>
  );
}

export function Points({ report: { points = [] } }: { report: Report }) {
  if (!points.length) return null;
  return (
    <Card>
      <PlainMap
        label={t("places.map")}
        pins={points.map(([lat, lon, title]) => ({ lat, lon, title }))}
      />
    </Card>
  );
}
