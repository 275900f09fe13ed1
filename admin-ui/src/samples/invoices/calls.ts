import { Hono } from "hono";
import { contains, fits, pageOf, remove, withId } from "../server/listing";
import { bank, type Invoice } from "./data";

export type InvoiceDetail = {
  invoice?: Invoice;
  paymentDetails: typeof bank & { totalDue: string };
};

export const invoiceCalls = ({ invoices }: { invoices: Invoice[] }) =>
  new Hono()
    .get("/apps/invoice/invoices", (c) => {
      const { q, status } = c.req.query();
      const found = invoices
        .filter(({ id, client }) =>
          contains(q, id, client.name, client.company, client.companyEmail),
        )
        .filter((invoice) => fits(status, invoice.invoiceStatus));
      return c.json({ allData: invoices, invoices: pageOf(found, c, 10), total: found.length });
    })
    .get("/api/invoice/invoices/:id", (c) => {
      const invoice = withId(invoices, c.req.param("id"));
      const paymentDetails = { totalDue: invoice?.balance || "$0", ...bank };
      return c.json({ invoice, paymentDetails } satisfies InvoiceDetail);
    })
    .delete("/apps/invoice/delete", (c) => {
      remove(invoices, withId(invoices, c.req.query("id")));
      return c.json({});
    })
    .get("/api/invoice/clients", (c) =>
      c.json(invoices.slice(0, 5).map((invoice) => invoice.client)),
    );
