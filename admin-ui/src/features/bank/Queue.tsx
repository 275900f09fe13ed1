import { Box, Button, Typography } from "@mui/material";
import { useState } from "react";
import { post } from "../../api/client";
import type { Api } from "../../api/types";
import { Empty, Loaded } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { Choices, type Entry } from "./Choices";
import { Transfer } from "./Transfer";

export type Pile = "waiting" | "setAside" | "outgoing";

const PAGE = 25;

interface Props {
  pile: Pile;
  first: number;
  onMove(first: number): void;
}

/** What became of an entry. Its row stays in place, to be undone. */
interface Settled {
  entry: Entry;
  fate: string;
}

const keyOf = (entry: Entry) => `${entry.paymentId} ${entry.itemId}`;
const oldestFirst = (a: Entry, b: Entry) =>
  a.date.localeCompare(b.date) || a.paymentId! - b.paymentId!;

export function Queue({ pile, first, onMove }: Props) {
  const query = useApi<Api["BankQueue"]>("bank/queue", { pile, first });
  const [settled, setSettled] = useState<Settled[]>([]);
  const fateOf = (entry: Entry) => settled.find((each) => keyOf(each.entry) === keyOf(entry))?.fate;
  const putBack = useAction(async (entry: Entry) => {
    const { paymentId, itemId } = entry;
    await post(`bank/${paymentId ? `payments/${paymentId}` : `outgoing/${itemId}`}/putBack`);
    await query.refetch();
    setSettled((all) => all.filter((each) => keyOf(each.entry) !== keyOf(entry)));
  });

  function withSettled(entries: Entry[]) {
    if (pile !== "waiting") return entries;
    const open = entries.filter((entry) => !fateOf(entry));
    return [...open, ...settled.map(({ entry }) => entry)].sort(oldestFirst);
  }

  function actionsFor(entry: Entry) {
    const fate = fateOf(entry);
    if (pile === "waiting" && !fate) {
      const onSettled = (fate: string) => setSettled((all) => [...all, { entry, fate }]);
      return <Choices entry={entry} onSettled={onSettled} />;
    }
    return (
      <Row sx={{ justifyContent: "flex-end" }}>
        {fate && <Typography sx={{ flex: 1, color: "success.main" }}>{fate}</Typography>}
        <Button
          size="small"
          disabled={putBack.isPending}
          // The second half of a double click must not undo the first.
          onClick={({ detail }) => detail < 2 && putBack.mutate(entry)}
        >
          {t("bank.putBack")}
        </Button>
      </Row>
    );
  }

  return (
    <Loaded query={query}>
      {({ entries, total }) => (
        <>
          <Box component="ul" aria-label={t(`bank.piles.${pile}`)} sx={{ m: 0, p: 0 }}>
            {withSettled(entries).map((entry) => (
              <Box component="li" key={keyOf(entry)} sx={ROW}>
                <Transfer {...entry} />
                {actionsFor(entry)}
              </Box>
            ))}
          </Box>
          {total === 0 && <Empty text={t(`bank.empty.${pile}`)} />}
          {(first > 0 || total > PAGE) && (
            <Row sx={{ justifyContent: "flex-end", px: 2.5, py: 1 }}>
              <Typography color="textSecondary">{t("bank.total", { total })}</Typography>
              <Button disabled={first === 0} onClick={() => onMove(Math.max(first - PAGE, 0))}>
                {t("ra.navigation.previous")}
              </Button>
              <Button disabled={first + PAGE >= total} onClick={() => onMove(first + PAGE)}>
                {t("ra.navigation.next")}
              </Button>
            </Row>
          )}
        </>
      )}
    </Loaded>
  );
}

const ROW = {
  display: "grid",
  gridTemplateColumns: { xs: "minmax(0, 1fr)", md: "minmax(0, 2fr) minmax(0, 3fr)" },
  alignItems: "start",
  gap: 2,
  px: 2.5,
  py: 2,
  borderBottom: 1,
  borderColor: "divider",
};
