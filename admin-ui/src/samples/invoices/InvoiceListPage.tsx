import { Card } from "@mui/material";
import type { Field } from "../../crud/descriptor";
import { Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn } from "../../i18n/catalogue";
import { discard, useSample } from "../server/client";
import { Choice, SearchBox } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Person } from "../widgets/layout";
import { LinkButton, TextLink } from "../widgets/links";
import { RemoveButton } from "../widgets/RemoveButton";
import { FIRST_PAGE, Pages, RowsTable } from "../widgets/RowsTable";
import type { Invoice } from "./data";
import { formatBalance, issued, LIST, nameOf, status, total } from "./fields";

const COLUMNS: Field<Invoice>[] = [
  {
    source: "id",
    label: "samples.invoices.number",
    show: ({ id }) => (
      <TextLink to={`/apps/invoice/preview/${id}`} color="primary">{`#${id}`}</TextLink>
    ),
  },
  {
    source: "client",
    label: "samples.invoices.client",
    show: ({ client, avatar }) => (
      <Person name={client.name} avatar={avatar} detail={client.company} />
    ),
  },
  status,
  issued,
  total,
  {
    source: "balance",
    label: "samples.invoices.balance",
    isNumeric: true,
    show: ({ balance }) => formatBalance(balance),
  },
  {
    source: "actions",
    label: "samples.words.actions",
    isNumeric: true,
    show: (invoice) => (
      <RemoveButton
        isQuiet
        name={nameOf(invoice)}
        act={() => discard("/apps/invoice/delete", { id: invoice.id })}
      />
    ),
  },
];

export function InvoiceListPage() {
  const [asked, change] = useUrlState({ ...FIRST_PAGE, q: "", status: "" });
  const query = useSample<{ invoices: Invoice[]; total: number }>("/apps/invoice/invoices", asked);
  const narrow = (filter: Partial<typeof asked>) => change({ ...filter, page: "1" });
  return (
    <Page
      title={titleAt(LIST)}
      actions={<LinkButton to="/apps/invoice/add" label="samples.invoices.create" />}
    >
      <Card>
        <Row sx={{ gap: 1.5, p: 1.5 }}>
          <SearchBox value={asked.q} onChange={(q) => narrow({ q })} />
          <Choice
            isFilter
            label="samples.words.status"
            choices={keysIn("samples.invoices.statuses")}
            value={asked.status}
            onChange={(status) => narrow({ status })}
          />
        </Row>
        <Loaded query={query}>
          {({ invoices }) => <RowsTable columns={COLUMNS} rows={invoices} />}
        </Loaded>
        <Pages total={query.data?.total ?? 0} paging={asked} onChange={change} />
      </Card>
    </Page>
  );
}
