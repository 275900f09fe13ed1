import { Alert, AlertTitle } from "@mui/material";
import { useEffect, useRef } from "react";
import { useFormContext } from "react-hook-form";
import { t } from "../../i18n/catalogue";
import type { Field, Stored, Values } from "../descriptor";
import { mergeEdits } from "./merge";
import { formValues, isSame } from "./payload";

export interface Clash {
  opened: Stored;
  latest: Stored;
  mine: Values;
}

/** Says what a colleague has changed, and brings it into the form, so that the next save keeps it. */
export function Conflict({ fields, clash }: { fields: Field<Stored>[]; clash: Clash }) {
  const { opened, latest, mine } = clash;
  const { getValues, setValue } = useFormContext();
  const alert = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const typed = getValues();
    const merged = mergeEdits(
      formValues(fields, clash.opened),
      typed,
      formValues(fields, clash.latest),
    );
    for (const [source, value] of Object.entries(merged)) {
      if (!isSame(value, typed[source])) setValue(source, value, { shouldDirty: true });
    }
    alert.current?.scrollIntoView?.({ block: "center" });
  }, [fields, clash, getValues, setValue]);

  const changed = fields.filter((field) => !isSame(opened[field.source], latest[field.source]));
  return (
    <Alert severity="warning" ref={alert}>
      <AlertTitle>{t("crud.conflict")}</AlertTitle>
      <ul>
        {opened.isActive !== latest.isActive && (
          <li>
            <strong>{t(latest.isActive ? "crud.restored" : "crud.deactivated")}</strong>
          </li>
        )}
        {changed.map((field) => (
          <li key={field.source}>
            {t(field.label)}: <strong>{inWords(field, latest) || "–"}</strong>
            {field.source in mine && ` (${t("crud.bothChanged")})`}
          </li>
        ))}
        {!changed.length && opened.isActive === latest.isActive && (
          <li>{t("crud.changedElsewhere")}</li>
        )}
      </ul>
      {t("crud.conflictHint")}
    </Alert>
  );
}

function inWords(field: Field<Stored>, record: Stored) {
  const value = record[field.source];
  return field.show ? field.show(record) : value != null && field.format?.(value as never);
}
