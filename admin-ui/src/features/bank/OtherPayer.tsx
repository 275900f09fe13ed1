import { Checkbox, FormControlLabel, Stack, Typography } from "@mui/material";
import { useState } from "react";
import { Problem } from "../../api/problem";
import type { Api } from "../../api/types";
import type { Target } from "../../crud/fields/references";
import { DialogButton } from "../../crud/form/DialogButton";
import { TargetSelect } from "../../crud/TargetSelect";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatMoney } from "../../i18n/format";
import { customerTarget } from "../customers/work";

const MOST_OFFERED = 100;

const invoiceTarget: Target = {
  resource: "invoices",
  label: "bank.orInvoice",
  name: "number",
  describe: ({ number, customer }: Api["Invoice"]) => dotted(number, customer.customerName),
};

interface Props {
  entry: Api["QueueEntry"];
  match(body: object): Promise<void>;
}

/** Any customer, and any of their invoices. */
export function OtherPayer({ entry, match }: Props) {
  const [customerId, setCustomerId] = useState("");
  const [sought, setSought] = useState<Api["Invoice"]>();
  const [invoiceIds, setInvoiceIds] = useState<number[]>([]);
  const isIncoming = Number(entry.amount) > 0;
  const open = useApi<Api["Invoice"][]>(
    "invoices",
    { filter: { customerId, isOpen: true }, range: [0, MOST_OFFERED - 1] },
    { enabled: isIncoming && !!customerId, placeholderData: undefined },
  ).data;
  const offered = [
    ...(sought ? [sought] : []),
    ...(open ?? []).filter(({ id }) => id !== sought?.id),
  ];

  function choose(customerId: string, invoice?: Api["Invoice"]) {
    // A draft or a credit note only tells the customer.
    const payable = invoice?.number && invoice.kind === "invoice" ? invoice : undefined;
    setCustomerId(customerId);
    setSought(payable);
    setInvoiceIds(payable ? [payable.id] : []);
  }

  async function act() {
    if (!customerId) throw new Problem(422, "NO_PAYER");
    await match({ customerId: Number(customerId), invoiceIds });
  }

  return (
    <DialogButton
      label={t("bank.choose")}
      submitLabel={t(isIncoming ? "bank.match" : "bank.refund")}
      explanation={dotted(formatMoney(entry.amount), entry.name, entry.message)}
      button={{ size: "small", variant: "text" }}
      act={act}
    >
      <Stack spacing={2} sx={{ "& .MuiAutocomplete-root": { flex: "none", maxWidth: "none" } }}>
        <TargetSelect target={customerTarget} value={customerId} onChange={(id) => choose(id)} />
        {isIncoming && (
          <TargetSelect
            target={invoiceTarget}
            value={String(sought?.id ?? "")}
            onChange={(_, record) => {
              const invoice = (record ?? undefined) as Api["Invoice"] | undefined;
              choose(String(invoice?.customerId ?? customerId), invoice);
            }}
          />
        )}
        {offered.length > 0 && (
          <Stack>
            {offered.map(({ id, number, balance }) => (
              <FormControlLabel
                key={id}
                label={t("bank.invoice", { number: number!, left: formatMoney(balance!) })}
                control={<Checkbox checked={invoiceIds.includes(id)} />}
                onChange={(_, isOn) =>
                  setInvoiceIds(
                    isOn ? [...invoiceIds, id] : invoiceIds.filter((each) => each !== id),
                  )
                }
              />
            ))}
            <Typography variant="body2" color="textSecondary">
              {t("payments.allocationsHint")}
            </Typography>
          </Stack>
        )}
      </Stack>
    </DialogButton>
  );
}
