import Previous from "@mui/icons-material/ChevronLeft";
import Next from "@mui/icons-material/ChevronRight";
import { Box, IconButton, LinearProgress, Typography } from "@mui/material";
import { useState } from "react";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { DownloadButton } from "../../crud/DownloadButton";
import { Empty, Loaded } from "../../crud/Page";
import { PlainTable, type Column } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney, formatNumber, formatTonnes } from "../../i18n/format";

type Waste = Api["WasteByQuarter"];

const LABELS = {
  wasteCode: "services.wasteCode",
  wasteName: "waste.waste",
  q1: "villages.q1",
  q2: "villages.q2",
  q3: "villages.q3",
  q4: "villages.q4",
  tonnes: "waste.total",
  estimatedTonnes: "waste.estimatedTonnes",
  kgPerInhabitant: "villages.kgPerInhabitant",
  unweighedCount: "waste.unweighed",
  quotaTonnes: "villages.quota",
  usedTonnes: "villages.used",
} as const;

function columnsOf({ inhabitants, total }: Api["YearlyTonnes"]): (Column<Waste> | false)[] {
  const inTonnes = (["q1", "q2", "q3", "q4", "tonnes", "estimatedTonnes"] as const).map(
    (name): Column<Waste> => ({
      label: LABELS[name],
      isNumeric: true,
      show: (row) => (row === total ? <b>{formatTonnes(row[name])}</b> : formatTonnes(row[name])),
    }),
  );
  return [
    { label: LABELS.wasteCode, show: (row) => row.wasteCode ?? <b>{t("waste.total")}</b> },
    { label: LABELS.wasteName, show: (row) => row.wasteName },
    ...inTonnes,
    inhabitants !== null && {
      label: LABELS.kgPerInhabitant,
      isNumeric: true,
      show: (row) => formatNumber(row.kgPerInhabitant!),
    },
    total.unweighedCount > 0 && {
      label: LABELS.unweighedCount,
      isNumeric: true,
      show: (row) => row.unweighedCount,
    },
  ];
}

/** A customer's year by quarter and waste code. Their own login needs no `customerId`. */
export function YearlyTonnes({ customerId }: { customerId?: number }) {
  const thisYear = Number(today().slice(0, 4));
  const [year, setYear] = useState(thisYear);
  const query = useApi<Api["YearlyTonnes"]>("yearlyTonnes", { customerId, year });
  const title = t("villages.byQuarter", { year: String(year) });
  const labels = Object.fromEntries(Object.entries(LABELS).map(([name, key]) => [name, t(key)]));
  return (
    <>
      <Row sx={{ px: 2, py: 1.5 }}>
        <Typography variant="h2">{title}</Typography>
        <IconButton aria-label={String(year - 1)} onClick={() => setYear(year - 1)}>
          <Previous />
        </IconButton>
        <IconButton
          aria-label={String(year + 1)}
          disabled={year >= thisYear}
          onClick={() => setYear(year + 1)}
        >
          <Next />
        </IconButton>
        <Box sx={{ ml: "auto" }}>
          <DownloadButton
            label={t("villages.downloadYear")}
            path="yearlyTonnes/export"
            name={`${title}.xlsx`}
            query={{ customerId, year, labels }}
          />
        </Box>
      </Row>
      <Loaded query={query}>
        {(report) => (
          <>
            {report.quotas.map((quota) => (
              <Quota key={quota.feeId} {...quota} />
            ))}
            {report.wastes.length ? (
              <PlainTable
                label={title}
                rows={[...report.wastes, report.total]}
                columns={columnsOf(report)}
              />
            ) : (
              <Empty text={t("waste.empty")} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Quota(quota: Api["QuotaUse"]) {
  const { name, quotaTonnes, usedTonnes, usedBeforeTonnes, crossedOn, price, lowerPrice } = quota;
  const used = formatTonnes(usedTonnes);
  const hasQuota = lowerPrice !== null && quotaTonnes !== null;
  return (
    <Box sx={{ px: 2, pb: 2, display: "grid", gap: 0.75 }}>
      <Typography>
        <b>{name}:</b>{" "}
        {hasQuota
          ? t("villages.usedOfQuota", { used, quota: formatTonnes(quotaTonnes) })
          : `${used} t`}
      </Typography>
      {hasQuota && (
        <LinearProgress
          variant="determinate"
          aria-label={t("villages.used")}
          color={usedTonnes > quotaTonnes ? "warning" : "primary"}
          value={usedTonnes >= quotaTonnes ? 100 : (100 * usedTonnes) / quotaTonnes}
          sx={{ height: 8, borderRadius: 4, bgcolor: "divider" }}
        />
      )}
      <Typography variant="body2" color="textSecondary">
        {dotted(
          price !== null && t("villages.aTonne", { price: formatMoney(price) }),
          lowerPrice !== null && t("villages.withinQuota", { price: formatMoney(lowerPrice) }),
          lowerPrice !== null && !hasQuota && t("villages.quotaUnknown"),
          crossedOn && t("villages.crossedOn", { day: formatDay(crossedOn) }),
          usedBeforeTonnes > 0 &&
            t("villages.ofItBefore", { tonnes: formatTonnes(usedBeforeTonnes) }),
          quota.waitingCount > 0 && `${t("waste.unweighed")}: ${quota.waitingCount}`,
        )}
      </Typography>
    </Box>
  );
}
