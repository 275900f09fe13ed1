import { Box, Button, List, ListItem, ListItemText } from "@mui/material";
import { useState } from "react";
import type { Api } from "../../api/types";
import { t } from "../../i18n/catalogue";
import { formatInstant } from "../../i18n/format";
import { apiOf, type Descriptor, type Field, type Stored } from "../descriptor";
import { Empty, Loaded } from "../Page";
import { useApi } from "../useApi";
import { trailField } from "./trailFields";

const PAGE = 20;

/** Who changed what. */
export function Trail({ descriptor, record }: { descriptor: Descriptor; record: Stored }) {
  const [shown, setShown] = useState(PAGE);
  const query = useApi<Api["AuditEntry"][]>("audit", {
    resource: apiOf(descriptor),
    recordId: record.id,
    range: [0, shown],
  });
  return (
    <Loaded query={query}>
      {(entries) =>
        entries.length ? (
          <List>
            {entries.slice(0, shown).map(({ id, action, at, author, changes }) => (
              <ListItem key={id}>
                <ListItemText
                  primary={
                    action === "created"
                      ? t("crud.created")
                      : changes.map((change) => (
                          <Change
                            key={change.field}
                            {...change}
                            record={record}
                            known={trailField(descriptor, change.field)}
                          />
                        ))
                  }
                  secondary={`${formatInstant(at)} · ${author?.fullname ?? t("crud.commandLine")}`}
                />
              </ListItem>
            ))}
            {entries.length > shown && (
              <ListItem>
                <Button onClick={() => setShown(shown + PAGE)}>{t("crud.showMore")}</Button>
              </ListItem>
            )}
          </List>
        ) : (
          <Empty text={t("crud.noTrail")} />
        )
      }
    </Loaded>
  );
}

function Change({
  field,
  before,
  after,
  isNames,
  known,
  record,
}: Api["FieldChange"] & { known?: Field<Stored>; record: Stored }) {
  function inWords(value: unknown) {
    if (value == null) return "–";
    if (typeof value === "boolean") return t(value ? "crud.yes" : "crud.no");
    return (
      (known?.format && !isNames ? known.format(value as never, record) : String(value)) || "–"
    );
  }
  return (
    <Box component="span" sx={{ display: "block", overflowWrap: "anywhere" }}>
      {`${known ? t(known.label) : field}: ${inWords(before)} → `}
      <strong>{inWords(after)}</strong>
    </Box>
  );
}
