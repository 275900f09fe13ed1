import { Box, Button, Card, ToggleButton, ToggleButtonGroup, Typography } from "@mui/material";
import { Link } from "react-router";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { DownloadButton } from "../../crud/DownloadButton";
import { RecordLink } from "../../crud/fields/references";
import { Empty, Loaded } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { t, type Key } from "../../i18n/catalogue";
import { formatChange, formatMoney, formatNumber } from "../../i18n/format";
import type { PeriodFilter } from "./PeriodBar";

type Margin = Api["Margin"];

const GROUPS = {
  customer: { label: "common.customer", resource: "customers" },
  service: { label: "common.service", resource: "services" },
  round: { label: "rounds.one", resource: "rounds" },
} as const;
type Group = keyof typeof GROUPS;

const FIGURES = {
  pickupCount: "statistics.pickupCount",
  revenue: "margins.revenue",
  truckCost: "margins.truckCost",
  disposalCost: "margins.disposalCost",
  margin: "margins.margin",
  knownMargin: "margins.knownMargin",
  unpricedCount: "statistics.unpriced",
  unknownTruckCount: "margins.unknownTruckCount",
  unknownDisposalCount: "margins.unknownDisposalCount",
} as const;

export function Margins({ filter }: { filter: PeriodFilter }) {
  const [{ marginBy }, change] = useUrlState({ marginBy: "customer" });
  const groups = Object.keys(GROUPS) as Group[];
  const groupBy = groups.find((name) => name === marginBy) ?? "customer";
  const query = useApi<Margin[]>("margins", { ...filter, groupBy }, { placeholderData: undefined });
  const headers = Object.entries<Key>({ name: GROUPS[groupBy].label, ...FIGURES });
  const labels = Object.fromEntries(headers.map(([name, key]) => [name, t(key)]));
  return (
    <Card>
      <Row sx={{ justifyContent: "space-between", p: 1.5 }}>
        <ToggleButtonGroup
          exclusive
          size="small"
          color="primary"
          aria-label={t("statistics.groupBy")}
          value={groupBy}
          onChange={(_, chosen: Group | null) => chosen && change({ marginBy: chosen })}
        >
          {groups.map((name) => (
            <ToggleButton key={name} value={name}>
              {t(GROUPS[name].label)}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
        <Row>
          <Button component={Link} to={pathTo.list("vehicleCosts")}>
            {t("margins.costs")}
          </Button>
          <Button component={Link} to={pathTo.list("disposalPrices")}>
            {t("margins.prices")}
          </Button>
          <DownloadButton
            label={t("crud.export")}
            path="margins/export"
            name={`${t("margins.title")} ${filter.toDate}.xlsx`}
            query={{ ...filter, groupBy, labels }}
          />
        </Row>
      </Row>
      <Typography variant="body2" color="textSecondary" sx={{ px: 2, pb: 1.5, maxWidth: 980 }}>
        {t("margins.method")}
      </Typography>
      <Loaded query={query}>
        {(rows) =>
          rows.length ? (
            <Table rows={rows} group={groupBy} />
          ) : (
            <Empty text={t("statistics.empty")} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Table({ rows, group }: { rows: Margin[]; group: Group }) {
  const { label, resource } = GROUPS[group];
  const sum = (name: "revenue" | "truckCost" | "disposalCost", missing: keyof typeof FIGURES) => ({
    label: FIGURES[name],
    isNumeric: true,
    show: (row: Margin) => (
      <>
        {!!row[missing] && (
          <Tag
            label={t("margins.missing", { number: formatNumber(row[missing]) })}
            tone="warning"
          />
        )}
        {row[name] !== null && formatMoney(row[name])}
      </>
    ),
  });
  return (
    <PlainTable
      label={t("margins.title")}
      rows={rows}
      columns={[
        {
          label,
          show: ({ id, name }) =>
            id === null ? (
              t("margins.noRound")
            ) : (
              <RecordLink resource={resource} id={id}>
                {name}
              </RecordLink>
            ),
        },
        {
          label: FIGURES.pickupCount,
          isNumeric: true,
          show: (row) => formatNumber(row.pickupCount),
        },
        sum("revenue", "unpricedCount"),
        sum("truckCost", "unknownTruckCount"),
        sum("disposalCost", "unknownDisposalCount"),
        { label: FIGURES.margin, isNumeric: true, show: (row) => <MarginOf {...row} /> },
        {
          label: "margins.ofRevenue",
          isNumeric: true,
          show: ({ margin, revenue }) =>
            margin !== null &&
            Number(revenue) > 0 &&
            formatChange(Number(margin) / Number(revenue)),
        },
      ]}
    />
  );
}

function MarginOf({ margin, knownMargin }: Margin) {
  if (margin !== null)
    return (
      <Box sx={{ fontWeight: 650, color: Number(margin) < 0 ? "error.main" : undefined }}>
        {formatMoney(margin)}
      </Box>
    );
  return (
    <>
      {t("margins.unknown")}
      <Typography variant="caption" component="div" color="textSecondary">
        {`${t("margins.knownMargin")}: ${formatMoney(knownMargin)}`}
      </Typography>
    </>
  );
}
