import { Stack } from "@mui/material";
import type { ReactNode } from "react";
import {
  email,
  Form,
  regex,
  SelectArrayInput,
  SelectInput,
  TextInput,
  type TextInputProps,
  type Validator,
} from "react-admin";
import type { Field, InputProps, Values } from "../../crud/descriptor";
import { Submit } from "../../crud/form/FormPage";
import { Inputs } from "../../crud/form/Inputs";
import { apiValue, formValues } from "../../crud/form/payload";
import { useReloadAll } from "../../crud/useApi";
import { t, type Key } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";

/** The product leaves checking to its server. The template's calls check next to nothing, so these inputs do. */
export function checkedInput(props: Partial<TextInputProps>, ...checks: Validator[]) {
  return function Checked({ validate, ...input }: InputProps) {
    return <TextInput {...input} {...props} validate={validate ? [validate, ...checks] : checks} />;
  };
}

export const EmailInput = checkedInput({ type: "email" }, email("errors.email" satisfies Key));
export const AmountInput = checkedInput(
  {},
  regex(/^\d{1,9}([.,]\d{1,2})?$/, "errors.invalid" satisfies Key),
);

export function manyOf(names: Record<string, string>) {
  const choices = Object.entries(names).map(([id, name]) => ({ id, name }));
  return function Many(props: InputProps) {
    return <SelectArrayInput {...props} choices={choices} format={(chosen) => chosen ?? []} />;
  };
}

/** Like the product's `choice`, for names that need no translation. */
export function oneOf(names: string[]) {
  const choices = names.map((name) => ({ id: name, name }));
  return function One(props: InputProps) {
    return <SelectInput {...props} choices={choices} translateChoice={false} />;
  };
}

/** Fields for a dialog that opens filled in. */
export const filledFrom = <R,>(fields: Field<R>[], record: object) =>
  fields.map((field) => ({ ...field, initial: () => (record as Values)[field.source] }));

/** Every field's value, with empty text for one left blank. */
export const entered = <R,>(fields: Field<R>[], values: Values) =>
  Object.fromEntries(
    fields.map((field) => [field.source, apiValue(field, values[field.source]) ?? ""]),
  ) as R;

interface Props<R> {
  fields: Field<R>[];
  record?: R;
  label?: Key;
  /** What the toast says afterwards, if anything. */
  done?: Key | false;
  /** Shown above the fields, inside the form. */
  children?: ReactNode;
  save(values: R): unknown;
}

export function EditForm<R>({
  fields,
  record,
  label = "common.save",
  done = "crud.saved",
  children,
  save,
}: Props<R>) {
  const reloadAll = useReloadAll();
  async function submit(values: Values) {
    await save(entered(fields, values));
    await reloadAll();
    if (done) showSuccess(t(done));
  }
  return (
    <Form
      defaultValues={formValues(fields, record)}
      onSubmit={submit}
      disableInvalidFormNotification
      noValidate
    >
      <Stack spacing={2} sx={{ pt: 0.5, "& > button": { alignSelf: "start" } }}>
        {children}
        <Inputs fields={fields} />
        <Submit label={t(label)} />
      </Stack>
    </Form>
  );
}
