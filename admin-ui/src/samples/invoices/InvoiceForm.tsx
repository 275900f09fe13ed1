import { useMemo } from "react";
import { useNavigate } from "react-router";
import type { Field } from "../../crud/descriptor";
import { Loaded, Page, Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { initials } from "../invented/pictures";
import { records, useSample } from "../server/client";
import { nextId, withId } from "../server/listing";
import { parentAt } from "../widgets/format";
import { EditForm, oneOf } from "../widgets/forms";
import { balanceOf, type Invoice } from "./data";
import { due, issued, LIST, nameOf, service, status, total } from "./fields";
import { WithInvoice } from "./WithInvoice";

type Client = Invoice["client"];

export const InvoiceAddPage = () => <InvoiceForm />;
export const InvoiceEditPage = () => (
  <WithInvoice>{({ invoice }) => <InvoiceForm key={invoice.id} invoice={invoice} />}</WithInvoice>
);

function clientField(clients: Client[]): Field<Invoice> {
  const labelOf = ({ name, company }: Client) => `${name}, ${company}`;
  return {
    source: "client",
    label: "samples.invoices.client",
    required: true,
    Input: oneOf([...new Set(clients.map(labelOf))]),
    toForm: labelOf,
    toApi: (label: string) => clients.find((client) => labelOf(client) === label),
  };
}

function InvoiceForm({ invoice }: { invoice?: Invoice }) {
  const navigate = useNavigate();
  const clients = useSample<Client[]>("/api/invoice/clients");
  const fields = useMemo(() => {
    const offered = [invoice?.client ?? [], clients.data ?? []].flat();
    return [clientField(offered), status, issued, due, service, total];
  }, [invoice, clients.data]);

  function save(values: Invoice) {
    const id = invoice?.id ?? nextId(records.invoices);
    const saved = {
      ...values,
      id,
      avatar: initials(values.client.name),
      balance: balanceOf(values.invoiceStatus, values.total),
    };
    if (invoice) Object.assign(withId(records.invoices, id)!, saved);
    else records.invoices.unshift(saved);
    return navigate(`/apps/invoice/preview/${id}`);
  }

  return (
    <Page
      narrow
      title={invoice ? nameOf(invoice) : t("samples.invoices.create")}
      parent={parentAt(LIST)}
    >
      <Section>
        <Loaded query={clients}>
          {() => <EditForm fields={fields} record={invoice} save={save} />}
        </Loaded>
      </Section>
    </Page>
  );
}
