import { List, ListItem, ListItemText } from "@mui/material";
import type { Api } from "../../api/types";
import { Empty, Loaded } from "../../crud/Page";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { reasons } from "../../i18n/common";
import { dotted, formatInstant, formatKilograms, formatNumber } from "../../i18n/format";
import { text } from "./messages";
import { Photo } from "./Photo";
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
          <Empty text={t(text.noHistory)} />
        )
      }
    </Loaded>
  );
}

function Entry({
  state,
  outcome,
  reason,
  quantity,
  weightKg,
  note,
  at,
  receivedAt,
  author,
  photoIds,
}: Api["HistoryEntry"]) {
  const isLate = receivedAt && formatInstant(receivedAt) !== formatInstant(at!);
  return (
    <ListItem sx={{ flexDirection: "column", alignItems: "flex-start", gap: 1 }}>
      <ListItemText
        primary={
          <>
            <StateTag state={state} />
            {outcome && outcome !== "applied" && <Tag label={t(text.outcomes[outcome])} tone="warning" />}
            {dotted(
              reason && t(reasons[reason]),
              quantity !== null && `${formatNumber(quantity)}×`,
              weightKg !== null && formatKilograms(weightKg),
              note,
            )}
          </>
        }
        secondary={dotted(
          formatInstant(at!),
          author?.fullname,
          isLate && t(text.received, { when: formatInstant(receivedAt) }),
        )}
      />
      {photoIds.map((id) => (
        <Photo key={id} id={id} />
      ))}
    </ListItem>
  );
}
