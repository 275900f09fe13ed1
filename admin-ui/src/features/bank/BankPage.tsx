import { Card, Tab, Tabs } from "@mui/material";
import { Page } from "../../crud/Page";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { Queue, type Pile } from "./Queue";
import { StatementDrop } from "./StatementDrop";

const PILES: Pile[] = ["waiting", "setAside", "outgoing"];

export function BankPage() {
  const [state, change] = useUrlState({ job: "", pile: "waiting", first: "0" });
  const pile = PILES.find((each) => each === state.pile) ?? "waiting";
  return (
    <Page title={t("bank.title")} parent={{ title: t("payments.list"), path: "/payments" }} narrow>
      <StatementDrop
        jobId={state.job}
        onStart={(job) => change({ job, pile: "waiting", first: "0" })}
      />
      <Card>
        <Tabs
          value={pile}
          onChange={(_, chosen: Pile) => change({ pile: chosen, first: "0" })}
          variant="scrollable"
          sx={{ px: 1, borderBottom: 1, borderColor: "divider" }}
        >
          {PILES.map((each) => (
            <Tab key={each} value={each} label={t(`bank.piles.${each}`)} />
          ))}
        </Tabs>
        <Queue
          key={`${pile} ${state.first} ${state.job}`}
          pile={pile}
          first={Number(state.first) || 0}
          onMove={(first) => change({ first: String(first) })}
        />
      </Card>
    </Page>
  );
}
