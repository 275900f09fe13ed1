import type { ReactNode } from "react";
import { useParams } from "react-router";
import { Loaded } from "../../crud/Page";
import { records, useSample } from "../server/client";
import { Missing } from "../widgets/Missing";
import type { InvoiceDetail } from "./calls";
import { LIST } from "./fields";

/** The invoice in the address, or else the newest. */
export function WithInvoice({
  children,
}: {
  children(detail: Required<InvoiceDetail>): ReactNode;
}) {
  const id = Number(useParams().id ?? records.invoices[0]?.id);
  return (
    <Loaded query={useSample<InvoiceDetail>(`/api/invoice/invoices/${id}`)}>
      {({ invoice, paymentDetails }) =>
        invoice ? children({ invoice, paymentDetails }) : <Missing list={LIST} />
      }
    </Loaded>
  );
}
