import { Autocomplete, TextField } from "@mui/material";
import { useDeferredValue, useState } from "react";
import { useGetList, useGetMany } from "react-admin";
import { t } from "../i18n/catalogue";
import type { Stored } from "./descriptor";
import type { Target } from "./fields/references";

interface Props {
  target: Target;
  /** An id, or "" for none. */
  value: string;
  label?: string;
  onChange(id: string, record: Stored | null): void;
}

/** Chooses a record by name, outside a form. */
export function TargetSelect({ target, value, label = t(target.label), onChange }: Props) {
  const [typed, setTyped] = useState("");
  const search = {
    filter: { q: useDeferredValue(typed) },
    sort: { field: target.name, order: "ASC" as const },
  };
  const { data: options = [] } = useGetList<Stored>(
    target.resource,
    { ...search, pagination: { page: 1, perPage: 50 } },
    { placeholderData: (last) => last },
  );
  const { data: chosen } = useGetMany<Stored>(
    target.resource,
    { ids: [Number(value)] },
    { enabled: value !== "" },
  );
  return (
    <Autocomplete
      options={options}
      value={(value && chosen?.[0]) || null}
      onChange={(_, record) => onChange(record ? String(record.id) : "", record)}
      onInputChange={(_, words, reason) => setTyped(reason === "input" ? words : "")}
      filterOptions={(all) => all}
      getOptionKey={(record) => record.id}
      getOptionLabel={(record) => target.describe?.(record as never) ?? record[target.name]}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      noOptionsText={t("crud.noMatches")}
      autoHighlight
      blurOnSelect
      renderInput={(input) => <TextField {...input} label={label} />}
      sx={{ flex: "1 1 200px", maxWidth: 260 }}
    />
  );
}
