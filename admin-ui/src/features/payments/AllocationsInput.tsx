import { FormHelperText, Stack, TextField, Typography } from "@mui/material";
import { useInput } from "react-admin";
import { useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatMoney } from "../../i18n/format";

/** By invoice, the sum as it is typed. */
export type TypedAllocations = { invoiceId: number; amount: string }[];

type Invoices = Api["Invoice"][];

const MOST_OFFERED = 100;

function useInvoices(customerId: number | undefined, settledIds: number[]) {
  const range = [0, MOST_OFFERED - 1];
  const open = { customerId, isOpen: true };
  const settled = { customerId, id: settledIds };
  const listed = [
    useApi<Invoices>("invoices", { filter: open, range }, { enabled: !!customerId }),
    useApi<Invoices>("invoices", { filter: settled }, { enabled: !!customerId && !!settledIds[0] }),
  ]
    .flatMap(({ data }) => data ?? [])
    .filter((invoice) => invoice.customerId === customerId);
  return [...new Map(listed.map((each) => [each.id, each])).values()].sort((a, b) => a.id - b.id);
}

/** A sum beside each open invoice of the form's customer. */
export function AllocationsInput({ source }: InputProps) {
  const { field, fieldState, formState } = useInput({ source });
  const customerId: number | undefined = useWatch({ name: "customerId" });
  const typed: TypedAllocations = field.value || [];
  const stored = (formState.defaultValues?.[source] ?? []) as TypedAllocations;
  const invoices = useInvoices(
    customerId,
    stored.map(({ invoiceId }) => invoiceId),
  );
  if (!invoices.length) return null;

  function type(invoiceId: number, amount: string) {
    const others = typed.filter(
      (each) => each.invoiceId !== invoiceId && invoices.some(({ id }) => id === each.invoiceId),
    );
    field.onChange(amount ? [...others, { invoiceId, amount }] : others);
  }

  return (
    <Stack spacing={1} sx={{ mb: 2 }}>
      <Typography variant="subtitle2">{t("payments.allocations")}</Typography>
      {invoices.map(({ id, number, dueDate, balance }) => (
        <Stack key={id} direction="row" spacing={2} sx={{ alignItems: "center" }}>
          <TextField
            label={`${t("invoices.kinds.invoice")} ${number}`}
            value={typed.find(({ invoiceId }) => invoiceId === id)?.amount ?? ""}
            onChange={({ target }) => type(id, target.value)}
            slotProps={{ inputLabel: { shrink: true }, htmlInput: { inputMode: "decimal" } }}
            sx={{ maxWidth: 180 }}
          />
          <Typography variant="body2" color="textSecondary">
            {dotted(
              `${t("invoices.balance")} ${formatMoney(balance!)}`,
              `${t("invoices.dueDate")} ${formatDay(dueDate!)}`,
            )}
          </Typography>
        </Stack>
      ))}
      <FormHelperText error={fieldState.invalid}>
        {fieldState.error?.message ?? t("payments.allocationsHint")}
      </FormHelperText>
    </Stack>
  );
}
