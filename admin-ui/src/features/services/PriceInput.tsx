import { Alert, FormControlLabel, InputAdornment, Switch } from "@mui/material";
import { useEffect, useState } from "react";
import { TextInput, useGetOne, useListContext } from "react-admin";
import { useFormContext, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import type { Field, InputProps } from "../../crud/descriptor";
import { parseMoney } from "../../crud/fields";
import { t } from "../../i18n/catalogue";
import { editableDecimal } from "../../i18n/format";
import { formatPrice, isByTicket, perKilogram, perTonne, type Billing } from "./tonnePrices";

const inForm = (typed: string, isByTheTonne: boolean) =>
  isByTheTonne ? editableDecimal(perKilogram(parseMoney(typed))) : typed;

/** The form holds the API's price, whatever this shows. */
function UnitInput({ isByTheTonne, ...props }: InputProps & { isByTheTonne: boolean }) {
  const { source, label, helperText, validate, readOnly } = props;
  const { getValues, setValue } = useFormContext();
  const [typed, setTyped] = useState<string>();

  // A figure that was typed before the service was chosen is meant in that service's unit.
  useEffect(() => {
    if (typed && getValues(source) === inForm(typed, !isByTheTonne))
      setValue(source, inForm(typed, isByTheTonne), { shouldDirty: true });
  }, [typed, isByTheTonne, source, getValues, setValue]);

  function shown(value: string | null) {
    if (!value || !isByTheTonne) return value ?? "";
    if (typed && value === inForm(typed, true)) return typed;
    return editableDecimal(perTonne(parseMoney(value)));
  }

  function parse(text: string) {
    setTyped(text);
    return inForm(text, isByTheTonne);
  }

  const endAdornment = isByTheTonne && (
    <InputAdornment position="end">{t("services.perTonneUnit")}</InputAdornment>
  );
  return (
    <TextInput
      {...{ source, label, helperText, validate, readOnly, parse }}
      format={shown}
      autoComplete="off"
      slotProps={{ htmlInput: { inputMode: "decimal" }, input: { endAdornment } }}
    />
  );
}

/** In a service's own form. */
export function ListPriceInput(props: InputProps) {
  return <UnitInput {...props} isByTheTonne={isByTicket(useWatch())} />;
}

export function useIsByTicket(serviceId?: number) {
  const options = { enabled: !!serviceId };
  const { data } = useGetOne<Api["Service"]>("services", { id: serviceId! }, options);
  return !!serviceId && isByTicket(data);
}

/** In the unit of the form's service. */
function AgreedPriceInput(props: InputProps) {
  const { serviceId, field: bulkField } = useWatch();
  const isByTheTonne = useIsByTicket(serviceId);
  return bulkField ? (
    <BulkPriceInput {...props} />
  ) : (
    <UnitInput {...props} isByTheTonne={isByTheTonne} />
  );
}

/** It starts in the unit of the ticked rows. The user may say otherwise, for rows on other pages. */
function BulkPriceInput(props: InputProps) {
  const { data = [], selectedIds = [] } = useListContext<{ id: number; service: Billing }>();
  const ticked = data.filter(({ id }) => selectedIds.includes(id));
  const units = new Set(ticked.map(({ service }) => isByTicket(service)));
  const [isByTheTonne, setByTheTonne] = useState(units.has(true));
  return (
    <>
      <UnitInput {...props} isByTheTonne={isByTheTonne} />
      <FormControlLabel
        label={t("services.isPerTonne")}
        control={<Switch checked={isByTheTonne} onChange={(_, isOn) => setByTheTonne(isOn)} />}
      />
      {units.size > 1 && <Alert severity="warning">{t("services.mixedUnits")}</Alert>}
    </>
  );
}

/** A price of an offer, a plan or an order. */
export function agreedPrice<R extends { price: string | null; service: Billing }>(
  field: Field<R>,
): Field<R> {
  return {
    ...field,
    Input: AgreedPriceInput,
    format: (price: string, record?: R) => formatPrice(price, isByTicket(record?.service)),
    show: ({ price, service }) => price && formatPrice(price, isByTicket(service)),
  };
}

const TonneInput = (props: InputProps) => <UnitInput {...props} isByTheTonne />;

/** The fields, for a place that knows the service and has no form to ask. */
export function pricedFor<R>(service: Billing | undefined, fields: Field<R>[]): Field<R>[] {
  const byTheTonne = { Input: TonneInput, format: (price: string) => formatPrice(price, true) };
  return fields.map((field) =>
    field.source === "price" && isByTicket(service) ? { ...field, ...byTheTonne } : field,
  );
}
