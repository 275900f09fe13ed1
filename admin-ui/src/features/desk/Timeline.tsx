import { Box, Button, MenuItem, TextField, Typography } from "@mui/material";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { get } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { RecordLink } from "../../crud/fields/references";
import { Loaded, Section } from "../../crud/Page";
import { Tag, type Tone } from "../../crud/Tag";
import { isKey, t, type Key } from "../../i18n/catalogue";
import { dotted, formatDay, formatInstant, formatMoney } from "../../i18n/format";
import { NewNote, NoteButtons, NoteText } from "./Notes";

type Entry = Api["CustomerEvent"];
const FIRST_PAGE = 6;
const LATER_PAGES = 30;

const KINDS: Record<Entry["kind"], { resource?: string; tone: Tone }> = {
  note: { tone: "warning" },
  file: { tone: "warning" },
  order: { resource: "serviceUsings", tone: "info" },
  skip: { resource: "skipHires", tone: "info" },
  complaint: { resource: "complaints", tone: "error" },
  invoice: { resource: "invoices", tone: "neutral" },
  payment: { resource: "payments", tone: "success" },
};

export function Timeline({ customer }: { customer: Api["Customer"] }) {
  const [kind, setKind] = useState("all");
  const query = useInfiniteQuery({
    queryKey: ["timeline", customer.id, kind],
    queryFn: ({ pageParam: first }) =>
      get<Api["CustomerTimeline"]>(`desk/customers/${customer.id}/timeline`, {
        kind: kind === "all" ? undefined : kind,
        first,
        count: first ? LATER_PAGES : FIRST_PAGE,
      }),
    initialPageParam: 0,
    getNextPageParam: (last, _, first) => (last.hasMore ? first + last.entries.length : undefined),
  });
  const kinds = (Object.keys(KINDS) as Entry["kind"][]).filter((each) => {
    const { resource } = KINDS[each];
    return !resource || can("list", resource);
  });
  const choice = (
    <TextField
      select
      value={kind}
      onChange={({ target }) => setKind(target.value)}
      slotProps={{ select: { SelectDisplayProps: { "aria-label": t("desk.timeline") } } }}
      sx={{ width: 170 }}
    >
      <MenuItem value="all">{t("desk.everything")}</MenuItem>
      {kinds.map((each) => (
        <MenuItem key={each} value={each}>
          {t(`desk.kinds.${each}`)}
        </MenuItem>
      ))}
    </TextField>
  );
  return (
    <Section title={t("desk.timeline")} action={choice}>
      {customer.isActive && can("create", "customerNotes") && <NewNote customerId={customer.id} />}
      <Loaded query={query}>
        {({ pages }) => (
          <Box component="ol" sx={{ m: 0, p: 0 }}>
            {pages
              .flatMap((page) => page.entries)
              .map((entry) => (
                <EntryRow key={`${entry.kind} ${entry.id}`} entry={entry} />
              ))}
          </Box>
        )}
      </Loaded>
      {query.data?.pages[0]?.entries.length === 0 && (
        <Typography color="textSecondary">{t("desk.nothingYet")}</Typography>
      )}
      {query.hasNextPage && (
        <Button loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {t("desk.older")}
        </Button>
      )}
    </Section>
  );
}

function labelOf({ kind, variant, note }: Entry): Key {
  if (note?.isOfMerge) return "desk.merged";
  const own = `${KINDS[kind].resource}.kinds.${variant}`;
  return isKey(own) ? own : `desk.kinds.${kind}`;
}

function EntryRow({ entry }: { entry: Entry }) {
  const { kind, id, date, at, title, text, amount, isVoid, note } = entry;
  const { resource, tone } = KINDS[kind];
  return (
    <Box
      component="li"
      sx={{
        display: "grid",
        gridTemplateColumns: { xs: "minmax(0, 1fr) auto", sm: "112px minmax(0, 1fr) auto" },
        columnGap: 1.5,
        alignItems: "start",
        py: 1,
        borderTop: 1,
        borderColor: "divider",
      }}
    >
      <Box sx={{ gridColumn: { xs: "1 / -1", sm: "auto" } }}>
        <Tag label={t(labelOf(entry))} tone={tone} />
      </Box>
      <Box sx={{ overflowWrap: "anywhere" }}>
        <Typography component="div" sx={{ textDecoration: isVoid ? "line-through" : undefined }}>
          {note ? (
            <NoteText note={note} />
          ) : (
            <RecordLink resource={resource!} id={id}>
              {dotted(title, amount && formatMoney(amount))}
            </RecordLink>
          )}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {dotted(
            at ? formatInstant(at) : formatDay(date),
            isVoid && t("states.cancelled"),
            note?.author?.fullname,
            text,
          )}
        </Typography>
      </Box>
      {note && <NoteButtons note={note} />}
    </Box>
  );
}
