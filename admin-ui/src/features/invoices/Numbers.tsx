import { Alert, Button, Stack, TextField } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { post, put } from "../../api/client";
import { Problem } from "../../api/problem";
import type { Api } from "../../api/types";
import type { Selection } from "../../crud/descriptor";
import { Loaded } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDay } from "../../i18n/format";

type Prospect = Api["Prospect"];
export type Refusal = Pick<Prospect, "customerName" | "code" | "errors">;

const NAMES_SHOWN = 5;

function grouped<T>(items: T[], keyOf: (item: T) => string) {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return [...groups];
}

export function useProspects(selection: Selection, issueDate?: string) {
  const body = { ...selection, issueDate: issueDate || null };
  return useQuery({
    queryKey: ["numbers", body],
    queryFn: () => post<Prospect[]>("invoices/numbers", body),
    gcTime: 0,
  });
}

/** The numbers that drafts are about to get, and why any would get none. */
export function Numbers({ query }: { query: ReturnType<typeof useProspects> }) {
  return (
    <Loaded query={query}>
      {(prospects) => {
        const numbered = prospects.filter(({ number }) => number);
        const lackingSeries = prospects.filter(({ errors }) => errors?.issueDate === "otherYear");
        return (
          <Stack spacing={2} useFlexGap>
            {grouped(numbered, ({ issueDate }) => issueDate).map(([day, alike]) => (
              <Alert key={day} severity="info">
                {numbersInWords(day, alike)}
              </Alert>
            ))}
            <Refusals refused={prospects.filter(({ number }) => !number)} />
            {grouped(lackingSeries, ({ issueDate }) => issueDate.slice(0, 4)).map(([year]) => (
              <NextNumber key={year} year={year} />
            ))}
          </Stack>
        );
      }}
    </Loaded>
  );
}

function numbersInWords(issueDate: string, prospects: Prospect[]) {
  const day = formatDay(issueDate);
  const [first, last] = [prospects[0]!.number!, prospects.at(-1)!.number!];
  return prospects.length === 1
    ? t("closing.getsNumber", { number: first, day })
    : t("closing.getNumbers", { first, last, count: prospects.length, day });
}

/** Each reason once, with whom it concerns. */
export function Refusals({ refused }: { refused: Refusal[] }) {
  const reasonOf = ({ code, errors }: Refusal) =>
    new Problem(409, code ?? "", errors ?? undefined).message;
  return grouped(refused, reasonOf).map(([reason, alike]) => {
    const all = [...new Set(alike.map(({ customerName }) => customerName))];
    const names = all.slice(0, NAMES_SHOWN).join(", ");
    const who =
      all.length > NAMES_SHOWN
        ? t("closing.andOthers", { names, count: all.length - NAMES_SHOWN })
        : names;
    return <Alert key={reason} severity="warning">{`${who}: ${reason}`}</Alert>;
  });
}

function NextNumber({ year }: { year: string }) {
  const [typed, setTyped] = useState("");
  const save = useAction(() => put("company", { nextInvoiceNumbers: { [year]: typed.trim() } }));
  return (
    <Row sx={{ flexWrap: "nowrap" }}>
      <TextField
        label={t("company.nextNumberOf", { year })}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        // Enter must not issue the draft of a form around it.
        onKeyDown={(event) => event.key === "Enter" && (event.preventDefault(), save.mutate())}
        slotProps={{ htmlInput: { inputMode: "numeric" } }}
        fullWidth
      />
      <Button
        variant="outlined"
        disabled={!typed.trim()}
        loading={save.isPending}
        onClick={() => save.mutate()}
      >
        {t("closing.set")}
      </Button>
    </Row>
  );
}
