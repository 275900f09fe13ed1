import { Button, Link as MuiLink } from "@mui/material";
import { Link } from "react-router";
import { put } from "../../api/client";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { RecordLink } from "../../crud/fields/references";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { formatMoney, formatNumber } from "../../i18n/format";

const DETAILS: Record<string, Key> = {
  name: "common.name",
  street: "crud.street",
  city: "crud.city",
  ico: "crud.ico",
  dic: "crud.dic",
  iban: "company.iban",
};
export const detailsInWords = (names: string[]) =>
  names.map((name) => t(DETAILS[name]!)).join(", ");

function VatQuestion({ customerId }: { customerId: number }) {
  const answer = useAction((vatTreatment: string) =>
    put(`customers/${customerId}`, { vatTreatment }),
  );
  return (
    <Row>
      {t("closing.whoPaysVat")}
      {Object.entries(keysIn("customers.taxedBy")).map(([treatment, label]) => (
        <Button
          key={treatment}
          size="small"
          variant="outlined"
          disabled={answer.isPending}
          onClick={() => answer.mutate(treatment)}
        >
          {t(label)}
        </Button>
      ))}
    </Row>
  );
}

/** The customers who are not ready, each fault a link to where it is put right. */
export function Obstacles({
  rows,
  toDate,
  onDraft,
}: {
  rows: Api["Standing"][];
  toDate: string;
  onDraft(customerId: number): void;
}) {
  function faultsOf({
    customer: { id },
    openCount,
    reviewCount,
    unpricedCount,
    unweighedCount,
    missing,
  }: Api["Standing"]) {
    const filter = { customerId: id, toDate };
    const faults: [Key, number | string, string][] = [
      ["invoices.open", openCount, pathTo.list("pickups", { ...filter, state: "planned" })],
      [
        "pickups.needsReview",
        reviewCount,
        pathTo.list("pickups", { ...filter, needsReview: true }),
      ],
      [
        "charges.unweighed",
        unweighedCount,
        pathTo.list("charges", { ...filter, isUnweighed: true }),
      ],
      [
        "charges.unpriced",
        unpricedCount - unweighedCount,
        pathTo.list("charges", { ...filter, isUnpriced: true }),
      ],
      [
        "invoices.details",
        detailsInWords(missing.filter((name) => name in DETAILS)),
        pathTo.edit("customers", id),
      ],
    ];
    return faults.filter(([, found]) => found);
  }
  return (
    <PlainTable
      label={t("invoices.obstacles")}
      rows={rows}
      columns={[
        {
          label: "common.customer",
          show: ({ customer }) => (
            <RecordLink resource="customers" id={customer.id}>
              {customer.customerName}
            </RecordLink>
          ),
        },
        {
          label: "invoices.obstacles",
          show: (row) => (
            <Row sx={{ columnGap: 2 }}>
              {faultsOf(row).map(([label, found, to]) => (
                <MuiLink
                  key={label}
                  component={Link}
                  to={to}
                  color="warning"
                >{`${t(label)}: ${typeof found === "number" ? formatNumber(found) : found}`}</MuiLink>
              ))}
              {row.missing.includes("vatTreatment") && <VatQuestion customerId={row.customer.id} />}
              {Number(row.net) > 0 && !row.missing.length && (
                <Button size="small" onClick={() => onDraft(row.customer.id)}>
                  {t("invoices.draftAnyway")}
                </Button>
              )}
            </Row>
          ),
        },
        { label: "invoices.net", isNumeric: true, show: ({ net }) => formatMoney(net) },
      ]}
    />
  );
}
