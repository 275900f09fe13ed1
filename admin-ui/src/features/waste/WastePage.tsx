import { Alert, Box, Button, Card, Chip, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { useGetList } from "react-admin";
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
import { t, type Key } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { formatDay } from "../../i18n/format";
import { text as customers } from "../customers/messages";
import { text as fleet } from "../fleet/messages";
import { text as services } from "../services/messages";
import { PeriodBar, usePeriod } from "../statistics/PeriodBar";
import { text as weighings } from "../weighings/messages";
import { text } from "./messages";
import { RowsBehind } from "./RowsBehind";
import { subtotalsByCode, sumOf, tonnesFormatFor, type Weights } from "./tonnes";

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

type Format = (tonnes: number) => string;

function columnsOf(
  rows: Row[],
  format: Format,
  showTonnes: (row: Row) => ReactNode,
): Column<Row>[] {
  return [
    plain("place"),
    plain("wasteCode"),
    { label: text.tonnes, isNumeric: true, show: showTonnes },
    { label: text.estimatedTonnes, isNumeric: true, show: (row) => format(row.estimatedTonnes) },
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
      {t(crud.openList)}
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
  const isOfOne = !isAdmin() || "customerId" in filter;
  const labels = {
    true: t(crud.yes),
    false: t(crud.no),
    ...Object.fromEntries(Object.entries(LABELS).map(([name, key]) => [name, t(key)])),
  };
  const dates = { fromDate: filter.fromDate, toDate: filter.toDate };
  const format = tonnesFormatFor(query.data ?? []);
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
      {isAdmin() && (
        <DoubtfulTickets filter={{ ...dates, isDuplicate: true }} words={text.duplicates} />
      )}
      {isAdmin() && (
        <DoubtfulTickets filter={{ ...dates, isUnweighed: true }} words={text.unweighedTickets} />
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
                  >{`${t(text.tonnes)}: ${format(sumOf(rows).tonnes)}`}</Typography>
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
                  label={t(text.title)}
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
              <Empty text={t(text.empty)} />
            )
          }
        </Loaded>
      </Card>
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
        {subtotalsByCode(rows).map((ofCode) => (
          <tbody key={ofCode.wasteCode}>
            {ofCode.rows.map((row, index) => (
              <tr key={index}>
                {columns.map(({ label, show }) => (
                  <td key={label}>{show(row)}</td>
                ))}
              </tr>
            ))}
            {sumRow(`${t(text.total)} ${ofCode.wasteCode}`, ofCode)}
          </tbody>
        ))}
        <tbody>{sumRow(t(text.total), sumOf(rows))}</tbody>
      </table>
      <p>{t(text.caveat)}</p>
    </PrintSheet>
  );
}
