import { Card, Typography } from "@mui/material";
import { installation, today } from "../../api/installation";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import { DownloadButton } from "../../crud/DownloadButton";
import { text as crud } from "../../crud/messages";
import { Empty, Loaded, Page } from "../../crud/Page";
import { PlainTable, type Column } from "../../crud/PlainTable";
import { PrintButton, PrintSheet } from "../../crud/PrintSheet";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatDay, formatTonnes } from "../../i18n/format";
import { text as fleet } from "../fleet/messages";
import { text as services } from "../services/messages";
import { PeriodBar, usePeriod } from "../statistics/PeriodBar";
import { text as weighings } from "../weighings/messages";
import { text } from "./messages";

type Row = Api["WasteRecord"];

const LABELS = {
  customerName: common.customer,
  ico: crud.ico,
  place: common.place,
  icp: text.icp,
  wasteCode: services.wasteCode,
  wasteName: text.waste,
  isHazardous: text.isHazardous,
  site: weighings.site,
  icz: fleet.icz,
  tonnes: text.tonnes,
  estimatedTonnes: text.estimatedTonnes,
  isEstimated: weighings.estimated,
  pickupCount: common.pickups,
  unweighedCount: text.unweighed,
};

function columnsOf(rows: Row[], withCustomer: boolean): Column<Row>[] {
  const names = [
    ...(withCustomer ? (["customerName"] as const) : []),
    "place",
    "icp",
    "wasteCode",
    "wasteName",
    "site",
    "icz",
  ] as const;
  const counts = rows.some((row) => row.unweighedCount) ? (["unweighedCount"] as const) : [];
  return [
    ...names.map((name) => ({ label: LABELS[name], show: (row: Row) => row[name] })),
    ...(["tonnes", "estimatedTonnes"] as const).map((name) => ({
      label: LABELS[name],
      isNumeric: true,
      show: (row: Row) => formatTonnes(row[name]),
    })),
    ...counts.map((name) => ({ label: LABELS[name], isNumeric: true, show: (row: Row) => row[name] })),
  ];
}

export default function WastePage() {
  const period = usePeriod({ fromDate: `${today().slice(0, 4)}-01-01`, toDate: today() });
  const { filter } = period;
  const query = useApi<Row[]>("wasteRecords", filter);
  const isOfOne = !isAdmin() || "customerId" in filter;
  const labels = {
    true: t(crud.yes),
    false: t(crud.no),
    ...Object.fromEntries(Object.entries(LABELS).map(([name, key]) => [name, t(key)])),
  };
  const days = `${formatDay(filter.fromDate)} – ${formatDay(filter.toDate)}`;
  return (
    <Page
      title={t(text.title)}
      actions={
        !!query.data?.length && (
          <>
            {isOfOne && <PrintButton label={t(text.statement)} />}
            <DownloadButton
              label={t(crud.export)}
              path="wasteRecords/export"
              name={`${t(text.title)} ${filter.toDate}.xlsx`}
              query={{ ...filter, labels }}
            />
          </>
        )
      }
    >
      <PeriodBar {...period} />
      <Typography color="textSecondary">{t(text.caveat)}</Typography>
      <Card>
        <Loaded query={query}>
          {(rows) =>
            rows.length ? (
              <>
                <PlainTable label={t(text.title)} rows={rows} columns={columnsOf(rows, !isOfOne)} />
                {isOfOne && <Statement rows={rows} days={days} />}
              </>
            ) : (
              <Empty text={t(text.empty)} />
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}

function Statement({ rows, days }: { rows: Row[]; days: string }) {
  const columns = columnsOf(rows, false);
  const { customerName, ico } = rows[0]!;
  return (
    <PrintSheet>
      <p>{installation.companyName}</p>
      <h1>{`${t(text.statement)} · ${days}`}</h1>
      <p>{ico ? `${customerName}, ${t(crud.ico)} ${ico}` : customerName}</p>
      <table>
        <thead>
          <tr>
            {columns.map(({ label }) => (
              <th key={label}>{t(label)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map(({ label, show }) => (
                <td key={label}>{show(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>{`${t(text.tonnes)}: ${formatTonnes(rows.reduce((sum, { tonnes }) => sum + tonnes, 0))}`}</p>
      <p>{t(text.caveat)}</p>
    </PrintSheet>
  );
}
