import { Alert, Box, Button, Card, Chip, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { useGetList } from "react-admin";
import { Link } from "react-router";
import { today } from "../../api/installation";
import { seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { pathTo, type Values } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { Empty, Loaded, Page } from "../../crud/Page";
import { PlainTable, type Column } from "../../crud/PlainTable";
import { PrintButton, PrintSheet } from "../../crud/PrintSheet";
import { useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { t, type Key } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { PeriodBar, usePeriod } from "../statistics/PeriodBar";
import { YearlyTonnes } from "../villages/YearlyTonnes";
import { RowsBehind } from "./RowsBehind";
import { subtotalsByCode, sumOf, tonnesFormatFor, type Weights } from "./tonnes";

type Row = Api["WasteRecord"];

const LABELS = {
  customerName: "common.customer",
  ico: "crud.ico",
  place: "common.place",
  icp: "customers.icp",
  wasteCode: "services.wasteCode",
  wasteName: "waste.waste",
  isHazardous: "waste.isHazardous",
  site: "weighings.site",
  icz: "fleet.icz",
  tonnes: "waste.tonnes",
  estimatedTonnes: "waste.estimatedTonnes",
  isEstimated: "weighings.estimated",
  pickupCount: "common.pickups",
  unweighedCount: "waste.unweighed",
} as const;

type Format = (tonnes: number) => string;

function columnsOf(
  rows: Row[],
  format: Format,
  showTonnes: (row: Row) => ReactNode,
): Column<Row>[] {
  return [
    plain("place"),
    plain("wasteCode"),
    { label: "waste.tonnes", isNumeric: true, show: showTonnes },
    { label: "waste.estimatedTonnes", isNumeric: true, show: (row) => format(row.estimatedTonnes) },
    ...(["wasteName", "icp", "site", "icz"] as const).map(plain),
    ...(rows.some((row) => row.unweighedCount) ? [plain("unweighedCount")] : []),
  ];
}

const plain = (name: keyof typeof LABELS) => ({
  label: LABELS[name],
  show: (row: Row) => row[name],
});

/** Tickets that make the period's figures wrong until someone looks at them. */
function DoubtfulTickets({ filter, words }: { filter: Values; words: Key }) {
  const { total } = useGetList("weighings", { filter, pagination: { page: 1, perPage: 1 } });
  if (!total) return null;
  const link = (
    <Button color="inherit" size="small" component={Link} to={pathTo.list("weighings", filter)}>
      {t("crud.openList")}
    </Button>
  );
  return (
    <Alert severity="warning" action={link}>
      {t(words, { count: total })}
    </Alert>
  );
}

export default function WastePage() {
  const period = usePeriod({ fromDate: `${today().slice(0, 4)}-01-01`, toDate: today() });
  const { filter } = period;
  const [{ code }, change] = useUrlState({ code: "" });
  const asked = { ...filter, wasteCode: code || undefined };
  const query = useApi<Row[]>("wasteRecords", asked);
  const isOfOne = !seesOffice() || "customerId" in filter;
  const labels = {
    true: t("crud.yes"),
    false: t("crud.no"),
    ...Object.fromEntries(Object.entries(LABELS).map(([name, key]) => [name, t(key)])),
  };
  const dates = { fromDate: filter.fromDate, toDate: filter.toDate };
  const format = tonnesFormatFor(query.data ?? []);
  const days = `${formatDay(filter.fromDate)} – ${formatDay(filter.toDate)}`;
  return (
    <Page
      title={t("waste.title")}
      actions={
        !!query.data?.length && (
          <>
            {isOfOne && <PrintButton label={t("waste.statement")} />}
            <DownloadButton
              label={t("crud.export")}
              path="wasteRecords/export"
              name={`${t("waste.title")} ${filter.toDate}.xlsx`}
              query={{ ...asked, labels }}
            />
          </>
        )
      }
    >
      <PeriodBar {...period} />
      <Typography color="textSecondary">{t("waste.caveat")}</Typography>
      {seesOffice() && (
        <DoubtfulTickets filter={{ ...dates, isDuplicate: true }} words="waste.duplicates" />
      )}
      {seesOffice() && (
        <DoubtfulTickets filter={{ ...dates, isUnweighed: true }} words="waste.unweighedTickets" />
      )}
      <Card>
        <Loaded query={query}>
          {(rows) =>
            rows.length ? (
              <>
                <Box sx={{ display: "flex", flexWrap: "wrap", alignItems: "center", gap: 1, p: 2 }}>
                  <Typography
                    variant="h2"
                    sx={{ mr: 1 }}
                  >{`${t("waste.tonnes")}: ${format(sumOf(rows).tonnes)}`}</Typography>
                  {code ? (
                    <Chip size="small" label={code} onDelete={() => change({ code: "" })} />
                  ) : (
                    subtotalsByCode(rows).map(({ wasteCode, tonnes }) => (
                      <Chip
                        key={wasteCode}
                        size="small"
                        variant="outlined"
                        label={`${wasteCode}: ${format(tonnes)}`}
                        onClick={() => change({ code: wasteCode })}
                      />
                    ))
                  )}
                </Box>
                <PlainTable
                  label={t("waste.title")}
                  rows={rows}
                  columns={[
                    !isOfOne && plain("customerName"),
                    ...columnsOf(rows, format, (row) => (
                      <RowsBehind row={row} period={dates}>
                        {format(row.tonnes)}
                      </RowsBehind>
                    )),
                  ]}
                />
                {isOfOne && <Statement rows={rows} days={days} format={format} />}
              </>
            ) : (
              <Empty text={t("waste.empty")} />
            )
          }
        </Loaded>
      </Card>
      {isOfOne && (
        <Card>
          <YearlyTonnes customerId={Number((filter as Values).customerId) || undefined} />
        </Card>
      )}
    </Page>
  );
}

function Statement({ rows, days, format }: { rows: Row[]; days: string; format: Format }) {
  const columns = columnsOf(rows, format, (row) => format(row.tonnes));
  const sumRow = (label: string, { tonnes, estimatedTonnes }: Weights) => (
    <tr>
      <th colSpan={2}>{label}</th>
      <th>{format(tonnes)}</th>
      <th>{format(estimatedTonnes)}</th>
      <td colSpan={columns.length - 4} />
    </tr>
  );
  const { customerName, ico } = rows[0]!;
  return (
    <PrintSheet>
      <h1>{`${t("waste.statement")} · ${days}`}</h1>
      <p>{ico ? `${customerName}, ${t("crud.ico")} ${ico}` : customerName}</p>
      <table>
        <thead>
          <tr>
            {columns.map(({ label }) => (
              <th key={label}>{t(label)}</th>
            ))}
          </tr>
        </thead>
        {subtotalsByCode(rows).map((ofCode) => (
          <tbody key={ofCode.wasteCode}>
            {ofCode.rows.map((row, index) => (
              <tr key={index}>
                {columns.map(({ label, show }) => (
                  <td key={label}>{show(row)}</td>
                ))}
              </tr>
            ))}
            {sumRow(`${t("waste.total")} ${ofCode.wasteCode}`, ofCode)}
          </tbody>
        ))}
        <tbody>{sumRow(t("waste.total"), sumOf(rows))}</tbody>
      </table>
      <p>{t("waste.caveat")}</p>
    </PrintSheet>
  );
}
