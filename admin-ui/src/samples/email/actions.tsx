import { Menu, MenuItem } from "@mui/material";
import { useState } from "react";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { keysIn, t, type Key } from "../../i18n/catalogue";
import { post } from "../server/client";
import { IconAction, StarToggle } from "../widgets/controls";
import { Icon } from "../widgets/Icon";
import type { Email, Folder } from "./data";

export const TONES = {
  personal: "success",
  company: "info",
  important: "warning",
  private: "error",
} as const;
const MARKS = {
  read: { isRead: true },
  unread: { isRead: false },
  starred: { isStarred: true },
  unstarred: { isStarred: false },
};
const DESTINATIONS = {
  inbox: "samples.email.folders.inbox",
  draft: "samples.email.folders.draft",
  spam: "samples.email.folders.spam",
} as const;

export const useUpdate = (emailIds: number[]) =>
  useAction((dataToUpdate: Partial<Email>) =>
    post("/apps/email/update-emails", { emailIds, dataToUpdate }),
  ).mutate;

export const Labels = ({ email }: { email: Email }) =>
  email.labels.map((label) => (
    <Tag key={label} label={t(`samples.email.labels.${label}`)} tone={TONES[label]} />
  ));

export function Star({ email }: { email: Email }) {
  const update = useUpdate([email.id]);
  return (
    <StarToggle
      label={t("samples.email.star")}
      isOn={email.isStarred}
      onChange={(isStarred) => update({ isStarred })}
    />
  );
}

/** For the open mail, or for all that are selected. */
export function EmailActions({ emailIds, onMoved }: { emailIds: number[]; onMoved(): void }) {
  const update = useUpdate(emailIds);
  const toggleLabel = useAction((label: string) =>
    post("/apps/email/update-emails-label", { emailIds, label }),
  );
  function move(folder: Folder) {
    update({ folder });
    onMoved();
  }
  return (
    <>
      <ActionMenu
        icon="Mail"
        label="samples.email.mark"
        choices={keysIn("samples.email.marks")}
        onChoose={(mark) => update(MARKS[mark])}
      />
      <ActionMenu
        icon="Label"
        label="samples.email.label"
        choices={keysIn("samples.email.labels")}
        onChoose={toggleLabel.mutate}
      />
      <ActionMenu
        icon="Inbox"
        label="samples.email.move"
        choices={DESTINATIONS}
        onChoose={(folder) => move(folder)}
      />
      <IconAction label={t("samples.email.toTrash")} onClick={() => move("trash")}>
        <Icon name="Trash" />
      </IconAction>
    </>
  );
}

interface MenuProps<Name extends string> {
  icon: string;
  label: Key;
  choices: Record<Name, Key>;
  onChoose(name: Name): void;
}

function ActionMenu<Name extends string>({ icon, label, choices, onChoose }: MenuProps<Name>) {
  const [button, setButton] = useState<HTMLElement>();
  const close = () => setButton(undefined);
  return (
    <>
      <IconAction
        label={t(label)}
        aria-haspopup="menu"
        onClick={(event) => setButton(event.currentTarget)}
      >
        <Icon name={icon} />
      </IconAction>
      <Menu open={!!button} anchorEl={button} onClick={close} onClose={close}>
        {(Object.keys(choices) as Name[]).map((name) => (
          <MenuItem key={name} onClick={() => onChoose(name)}>
            {t(choices[name])}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
