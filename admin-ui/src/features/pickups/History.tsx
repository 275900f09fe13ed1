import { Box, List, ListItem, ListItemText } from "@mui/material";
import { request } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { DialogButton } from "../../crud/form/DialogButton";
import { Empty, Loaded } from "../../crud/Page";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { Photo } from "./Photo";
import { whatWasReported, whoAndWhen } from "./reportText";
import { StateTag } from "./StateTags";

export function History({ record }: { record: Api["Pickup"] }) {
  const query = useApi<Api["HistoryEntry"][]>(`pickups/${record.id}/states`);
  return (
    <Loaded query={query}>
      {(entries) =>
        entries.length ? (
          <List>
            {entries.toReversed().map((entry) => (
              <Entry key={entry.id} {...entry} />
            ))}
          </List>
        ) : (
          <Empty text={t("pickups.noHistory")} />
        )
      }
    </Loaded>
  );
}

function Entry(entry: Api["HistoryEntry"]) {
  const { state, outcome, photoIds } = entry;
  return (
    <ListItem sx={{ flexDirection: "column", alignItems: "flex-start", gap: 1 }}>
      <ListItemText
        primary={
          <>
            <StateTag state={state} />
            {outcome && outcome !== "applied" && (
              <Tag label={t(`pickups.outcomes.${outcome}`)} tone="warning" />
            )}
            {whatWasReported(entry)}
          </>
        }
        secondary={whoAndWhen(entry)}
      />
      {photoIds.map((id) => (
        <Box key={id} sx={{ display: "grid", gap: 0.5, justifyItems: "start" }}>
          <Photo id={id} />
          {can("delete", "photos") && (
            <DialogButton
              label={t("photos.delete")}
              explanation={t("photos.deleteHint")}
              isDangerous
              button={{ variant: "text", size: "small" }}
              act={() => request(`photos/${id}`, { method: "DELETE" })}
            />
          )}
        </Box>
      ))}
    </ListItem>
  );
}
