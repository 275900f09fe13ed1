import { Box, Button, Card, Stack, Typography } from "@mui/material";
import { Columns, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";
import { owner } from "../invented/people";
import { parentAt } from "../widgets/format";
import { Muted, Pair } from "../widgets/layout";
import { LinkButton } from "../widgets/links";
import { RowsTable } from "../widgets/RowsTable";
import type { InvoiceDetail } from "./calls";
import { formatBalance, LIST, nameOf, service, status, total } from "./fields";
import { WithInvoice } from "./WithInvoice";

export function InvoicePreviewPage() {
  const actionsFor = (id: number) => (
    <Row sx={{ displayPrint: "none" }}>
      <Button variant="outlined" onClick={() => print()}>
        {t("samples.invoices.print")}
      </Button>
      <LinkButton to={`/apps/invoice/edit/${id}`} label="crud.edit" />
    </Row>
  );
  return (
    <WithInvoice>
      {(detail) => (
        <Page
          narrow
          title={nameOf(detail.invoice)}
          parent={parentAt(LIST)}
          actions={actionsFor(detail.invoice.id)}
        >
          <Sheet {...detail} />
        </Page>
      )}
    </WithInvoice>
  );
}

function Party({ title, lines }: { title: string; lines: string[] }) {
  return (
    <div>
      <Typography variant="h2" gutterBottom>
        {title}
      </Typography>
      <Muted sx={{ whiteSpace: "pre-line", lineHeight: 1.7 }}>{lines.join("\n")}</Muted>
    </div>
  );
}

function Sheet({ invoice, paymentDetails: payment }: Required<InvoiceDetail>) {
  const { name, company, address, country, contact, companyEmail } = invoice.client;
  return (
    <Section sx={{ p: { xs: 2.5, md: 5 } }}>
      <Stack spacing={4}>
        <Columns>
          <Party title={owner.company} lines={[owner.fullName, owner.email, owner.contact]} />
          <div>
            <Pair label={t("samples.words.status")}>{status.show?.(invoice)}</Pair>
            <Pair label={t("samples.invoices.issued")}>{formatDay(invoice.issuedDate)}</Pair>
            <Pair label={t("samples.invoices.due")}>{formatDay(invoice.dueDate)}</Pair>
          </div>
        </Columns>
        <Columns>
          <Party
            title={t("samples.invoices.client")}
            lines={[`${name}, ${company}`, `${address}, ${country}`, companyEmail, contact]}
          />
          <div>
            <Typography variant="h2">{t("samples.invoices.payment")}</Typography>
            <Pair
              label={t("samples.invoices.bank")}
            >{`${payment.bankName}, ${payment.country}`}</Pair>
            <Pair label={t("samples.invoices.iban")}>{payment.iban}</Pair>
            <Pair label={t("samples.invoices.swift")}>{payment.swiftCode}</Pair>
          </div>
        </Columns>
        <Card>
          <RowsTable columns={[service, total]} rows={[invoice]} />
        </Card>
        <Box sx={{ textAlign: "right" }}>
          <Muted>{t("samples.invoices.balance")}</Muted>
          <Typography sx={{ fontSize: 26, fontWeight: 650 }}>
            {formatBalance(payment.totalDue)}
          </Typography>
        </Box>
      </Stack>
    </Section>
  );
}
