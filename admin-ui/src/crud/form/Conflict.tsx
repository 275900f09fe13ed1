import { Alert, AlertTitle } from "@mui/material";
import { t } from "../../i18n/catalogue";
import type { Field, Stored, Values } from "../descriptor";
import { text } from "../messages";
import { isSame } from "./payload";

interface Props<R> {
  fields: Field<R>[];
  opened: R;
  latest: R;
  mine: Values;
}

export function Conflict<R extends Stored>({ fields, opened, latest, mine }: Props<R>) {
  const changed = fields.filter(({ source, show }) => show && !isSame(opened[source], latest[source]));
  return (
    <Alert severity="warning" ref={(alert) => alert?.scrollIntoView?.({ block: "nearest" })}>
      <AlertTitle>{t(text.conflict)}</AlertTitle>
      <ul>
        {changed.map((field) => (
          <li key={field.source}>
            {t(field.label)}: <strong>{field.show?.(latest) ?? "–"}</strong>
            {field.source in mine && ` (${t(text.bothChanged)})`}
          </li>
        ))}
      </ul>
      {t(text.conflictHint)}
    </Alert>
  );
}
