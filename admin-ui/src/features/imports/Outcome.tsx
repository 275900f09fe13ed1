import { Button, Card, Typography } from "@mui/material";
import { download } from "../../api/download";
import { Columns, Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { useAction } from "../../crud/useApi";
import { keysIn, plural, t, type NameIn } from "../../i18n/catalogue";
import { formatNumber } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";

const KINDS = {
  customers: "customers.list",
  pickupPlaces: "places.list",
  services: "services.list",
  servicePlans: "plans.short",
} as const;
type Counts = Record<keyof typeof KINDS, number>;

export interface Report {
  rows: number;
  created: Counts;
  updated: Counts;
  problems: { row: number; column: string | null; code: NameIn<"held">; value: string }[];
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
              {t("imports.updated", { count: updated[kind] })}
            </Typography>
          </Card>
        ))}
      </Columns>
      {problems.length > 0 && <HeldRows problems={problems} jobId={jobId} />}
      {points.length > 0 && (
        <Card>
          <PlainMap
            label={t("places.map")}
            pins={points.map(([lat, lon, title]) => ({ lat, lon, title }))}
          />
        </Card>
      )}
    </>
  );
}

function HeldRows({ problems, jobId }: { problems: Report["problems"]; jobId: string }) {
  const title = t("imports.held", { rows: plural("imports.rows", problems.length) });
  const save = useAction(() => {
    const reasons = Object.entries(keysIn("held")).map(([code, key]) => [
      code,
      t(key, { value: "{value}" }),
    ]);
    const labels = { reason: t("imports.reason"), ...Object.fromEntries(reasons) };
    return download("imports/heldRows", `${t("imports.reason")}.xlsx`, {
      method: "POST",
      body: { jobId, labels },
    });
  });
  return (
    <Section
      title={title}
      action={
        <Button variant="outlined" loading={save.isPending} onClick={() => save.mutate()}>
          {t("imports.downloadHeld")}
        </Button>
      }
    >
      <Typography color="textSecondary" sx={{ mb: 1 }}>
        {t("imports.heldHint")}
      </Typography>
      <PlainTable
        label={title}
        rows={problems}
        maxHeight={300}
        columns={[
          { label: "imports.row", show: ({ row }) => row },
          { label: "imports.column", show: ({ column }) => column },
          { label: "imports.reason", show: ({ code, value }) => t(`held.${code}`, { value }) },
        ]}
      />
    </Section>
  );
}
