import { Button, Card, Typography } from "@mui/material";
import { download } from "../../api/download";
import { Columns, Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { useAction } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import { text as customers } from "../customers/messages";
import { text as places } from "../places/messages";
import { text as plans } from "../plans/messages";
import { text as services } from "../services/messages";
import { heldReasons } from "./heldMessages";
import { text } from "./messages";

const KINDS = {
  customers: customers.list,
  pickupPlaces: places.list,
  services: services.list,
  servicePlans: plans.short,
};
type Counts = Record<keyof typeof KINDS, number>;

export interface Report {
  rows: number;
  created: Counts;
  updated: Counts;
  problems: { row: number; column: string | null; code: keyof typeof heldReasons; value: string }[];
  points?: [lat: number, lon: number, name: string][];
}

export function Outcome({ report, jobId }: { report: Report; jobId: string }) {
  const { created, updated, problems, points = [] } = report;
  return (
    <>
      <Columns least={170}>
        {(Object.keys(KINDS) as (keyof Counts)[]).map((kind) => (
          <Card key={kind} role="group" aria-label={t(KINDS[kind])} sx={{ p: 2 }}>
            <Typography variant="body2" color="textSecondary">
              {t(KINDS[kind])}
            </Typography>
            <Typography
              sx={{ fontSize: 26, fontWeight: 650 }}
            >{`+${formatNumber(created[kind])}`}</Typography>
            <Typography variant="body2" color="textSecondary">
              {t(text.updated, { count: updated[kind] })}
            </Typography>
          </Card>
        ))}
      </Columns>
      {problems.length > 0 && <HeldRows problems={problems} jobId={jobId} />}
      {points.length > 0 && (
        <Card>
          <PlainMap
            label={t(places.map)}
            pins={points.map(([lat, lon, title]) => ({ lat, lon, title }))}
          />
        </Card>
      )}
    </>
  );
}

function HeldRows({ problems, jobId }: { problems: Report["problems"]; jobId: string }) {
  const title = t(text.held, { rows: plural(text.rows, problems.length) });
  const save = useAction(() => {
    const reasons = Object.entries(heldReasons).map(([code, key]) => [
      code,
      t(key, { value: "{value}" }),
    ]);
    const labels = { reason: t(text.reason), ...Object.fromEntries(reasons) };
    return download("imports/heldRows", `${t(text.reason)}.xlsx`, {
      method: "POST",
      body: { jobId, labels },
    });
  });
  return (
    <Section
      title={title}
      action={
        <Button variant="outlined" loading={save.isPending} onClick={() => save.mutate()}>
          {t(text.downloadHeld)}
        </Button>
      }
    >
      <Typography color="textSecondary" sx={{ mb: 1 }}>
        {t(text.heldHint)}
      </Typography>
      <PlainTable
        label={title}
        rows={problems}
        maxHeight={300}
        columns={[
          { label: text.row, show: ({ row }) => row },
          { label: text.column, show: ({ column }) => column },
          { label: text.reason, show: ({ code, value }) => t(heldReasons[code], { value }) },
        ]}
      />
    </Section>
  );
}
