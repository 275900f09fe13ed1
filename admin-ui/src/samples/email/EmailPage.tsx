import { Card, Divider, Stack } from "@mui/material";
import { Loaded, Page } from "../../crud/Page";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { SearchBox } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Split } from "../widgets/layout";
import { colorOf, SideList } from "../widgets/SideList";
import { TONES } from "./actions";
import type { Mailbox } from "./calls";
import { Compose } from "./Compose";
import { LABELS } from "./data";
import { EmailList } from "./EmailList";
import { OpenEmail } from "./OpenEmail";

const ICONS = {
  inbox: "Inbox",
  sent: "Send",
  draft: "Edit",
  starred: "Star",
  spam: "Warning",
  trash: "Trash",
};

export function EmailPage() {
  const [{ id, ...filter }, change] = useUrlState({ id: "", q: "", folder: "inbox", label: "" });
  const mailbox = useSample<Mailbox>("/apps/email/emails", filter);
  const open = (chosen?: number) => change({ id: String(chosen ?? "") });
  return (
    <Page title={titleAt("/apps/email")} actions={<Compose />}>
      <Split columns="200px 1fr">
        <Stack spacing={1} divider={<Divider />}>
          <SideList
            items={(Object.keys(ICONS) as (keyof typeof ICONS)[]).map((value) => ({
              value,
              label: t(`samples.email.folders.${value}`),
              icon: ICONS[value],
              count: mailbox.data?.emailsMeta[value],
            }))}
            chosen={filter.folder}
            onChoose={(folder) => change({ folder, id: "" })}
          />
          <SideList
            items={LABELS.map((value) => ({
              value,
              label: t(`samples.email.labels.${value}`),
              icon: "Label",
              color: colorOf(TONES[value]),
            }))}
            chosen={filter.label}
            onChoose={(label) => change({ label: label === filter.label ? "" : label, id: "" })}
          />
        </Stack>
        <Card>
          <Loaded query={mailbox}>
            {({ emails }) =>
              id ? (
                <OpenEmail id={Number(id)} onOpen={open} />
              ) : (
                <EmailList key={filter.folder} emails={emails} onOpen={open}>
                  <SearchBox value={filter.q} onChange={(q) => change({ q })} />
                </EmailList>
              )
            }
          </Loaded>
        </Card>
      </Split>
    </Page>
  );
}
