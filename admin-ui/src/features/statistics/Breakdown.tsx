import { Link as MuiLink } from "@mui/material";
import { Link } from "react-router";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Empty, Loaded } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { formatMoney, formatMonth, formatNumber } from "../../i18n/format";
import type { PeriodFilter } from "./PeriodBar";
import { monthWithin } from "./periods";

type Row = Api["AggregatedUsing"];

export const GROUPS = {
  customer: "common.customer",
  place: "common.place",
  service: "common.service",
  month: "statistics.month",
} as const;
export type Group = keyof typeof GROUPS;

const FIGURES = {
  pickupCount: "statistics.pickupCount",
  quantity: "common.quantity",
  weightKg: "common.weight",
} as const;

export function exportLabels() {
  const keys = {
    customer: GROUPS.customer,
    pickupPlace: GROUPS.place,
    service: GROUPS.service,
    month: GROUPS.month,
    ...FIGURES,
  };
  return Object.fromEntries(
    Object.entries<Key>({
      ...keys,
      cost: "statistics.cost",
      unpricedCount: "statistics.unpriced",
    }).map(([name, key]) => [name, t(key)]),
  );
}

export const nameIn = (row: Row, group: Group) =>
  group === "month"
    ? formatMonth(row.month)
    : group === "customer"
      ? row.customer.customerName
      : (group === "place" ? row.pickupPlace : row.service).name;

/** So that a sum which lacks some prices is not taken for the whole. */
export const unpricedIn = (row: Row) =>
  `${t("statistics.unpriced")}: ${formatNumber(row.unpricedCount)}`;

export function chargesOf(
  { customerId, pickupPlaceId, serviceId, month }: Row,
  filter: PeriodFilter,
) {
  const days = month && monthWithin(month, filter);
  return pathTo.list(
    "charges",
    JSON.parse(
      JSON.stringify({
        ...filter,
        ...days,
        customerId: customerId ?? filter.customerId,
        pickupPlaceId,
        serviceId,
      }),
    ),
  );
}

export const useGroups = (filter: PeriodFilter, groups: Group[]) =>
  // Rows of another grouping cannot stand in while these load.
  useApi<Row[]>(
    "serviceUsings/aggregated",
    { ...filter, groupBy: groups.join() },
    { placeholderData: undefined },
  );

export function Breakdown({ filter, groups }: { filter: PeriodFilter; groups: Group[] }) {
  return (
    <Loaded query={useGroups(filter, groups)}>
      {(rows) =>
        rows.length ? (
          <PlainTable
            label={t("statistics.title")}
            rows={rows}
            columns={[
              ...groups.map((group) => ({
                label: GROUPS[group],
                show: (row: Row) => nameIn(row, group),
              })),
              ...Object.entries(FIGURES).map(([name, label]) => ({
                label,
                isNumeric: true,
                show: (row: Row) =>
                  row[name as keyof typeof FIGURES] !== null &&
                  formatNumber(row[name as keyof typeof FIGURES]!),
              })),
              {
                label: "statistics.cost",
                isNumeric: true,
                show: (row) => (
                  <>
                    {row.unpricedCount > 0 && <Tag label={unpricedIn(row)} tone="warning" />}
                    <MuiLink component={Link} to={chargesOf(row, filter)} color="inherit">
                      {formatMoney(row.cost)}
                    </MuiLink>
                  </>
                ),
              },
            ]}
          />
        ) : (
          <Empty text={t("statistics.empty")} />
        )
      }
    </Loaded>
  );
}
