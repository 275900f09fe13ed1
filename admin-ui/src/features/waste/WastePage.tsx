import { Box, Card, Chip, Link as MuiLink, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { today } from "../../api/installation";
import { isAdmin } from "../../api/session";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { text as crud } from "../../crud/messages";
import { Empty, Loaded, Page } from "../../crud/Page";
import { PlainTable, type Column } from "../../crud/PlainTable";
import { PrintButton, PrintSheet } from "../../crud/PrintSheet";
import { useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatDay, formatTonnes } from "../../i18n/format";
import { text as customers } from "../customers/messages";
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
  icp: customers.icp,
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

function columnsOf(rows: Row[], withCustomer: boolean, showTonnes: (row: Row) => ReactNode): Column<Row>[] {
  const plain = (name: keyof typeof LABELS) => ({ label: LABELS[name], show: (row: Row) => row[name] });
  return [
    ...(withCustomer ? [plain("customerName")] : []),
    plain("place"),
    plain("wasteCode"),
    { label: text.tonnes, isNumeric: true, show: showTonnes },
    { label: text.estimatedTonnes, isNumeric: true, show: (row) => formatTonnes(row.estimatedTonnes) },
    ...(["wasteName", "icp", "site", "icz"] as const).map(plain),
    ...(rows.some((row) => row.unweighedCount) ? [plain("unweighedCount")] : []),
  ];
}

const totalOf = (rows: Row[]) =>
  `${t(text.tonnes)}: ${formatTonnes(rows.reduce((sum, { tonnes }) => sum + tonnes, 0))}`;

function RowsBehind({ row: { customerId, pickupPlaceId, wasteCode, tonnes }, period }: { row: Row; period: Values }) {
  const to = customerId
    ? pathTo.list("pickups", { ...period, customerId, pickupPlaceId, wasteCode, state: "done" })
    : pathTo.list("weighings", { ...period, hasPickups: false });
  return (
    <MuiLink component={Link} to={to} color="inherit">
      {formatTonnes(tonnes)}
    </MuiLink>
  );
}

export default function WastePage() {
  const period = usePeriod({ fromDate: `${today().slice(0, 4)}-01-01`, toDate: today() });
  const { filter } = period;
  const [{ code }, change] = useUrlState({ code: "" });
  const asked = { ...filter, wasteCode: code || undefined };
  const query = useApi<Row[]>("wasteRecords", asked);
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
              query={{ ...asked, labels }}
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
                <Box sx={{ display: "flex", alignItems: "center", gap: 2, p: 2 }}>
                  <Typography variant="h2">{totalOf(rows)}</Typography>
                  {code && <Chip size="small" label={code} onDelete={() => change({ code: "" })} />}
                </Box>
                <PlainTable
                  label={t(text.title)}
                  rows={rows}
                  columns={columnsOf(rows, !isOfOne, (row) => (
                    <RowsBehind row={row} period={filter} />
                  ))}
                />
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
  const columns = columnsOf(rows, false, (row) => formatTonnes(row.tonnes));
  const { customerName, ico } = rows[0]!;
  return (
    <PrintSheet>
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
      <p>{totalOf(rows)}</p>
      <p>{t(text.caveat)}</p>
    </PrintSheet>
  );
}
