import { Box, Card, ListItemButton, Stack } from "@mui/material";
import { useState } from "react";
import { Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useUrlState } from "../../crud/useUrlState";
import { t } from "../../i18n/catalogue";
import { formatCount } from "../../i18n/format";
import { useSample } from "../server/client";
import { contains } from "../server/listing";
import { SearchBox } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Muted, Person, Split } from "../widgets/layout";
import type { ChatContact, ChatsAndContacts } from "./calls";
import { Conversation, StatusTag } from "./Conversation";
import type { Contact } from "./data";

export function ChatPage() {
  const [{ id }, change] = useUrlState({ id: "1" });
  const [q, setQ] = useState("");
  const people = useSample<ChatsAndContacts>("/apps/chat/chats-and-contacts");
  const me = useSample<Contact>("/apps/chat/users/profile-user").data;

  const list = (title: string, contacts: ChatContact[]) => (
    <div>
      <Muted sx={{ px: 2, py: 0.5, fontWeight: 600 }}>{title}</Muted>
      {contacts
        .filter(({ fullName }) => contains(q, fullName))
        .map(({ chat, ...contact }) => (
          <ListItemButton
            key={contact.id}
            selected={contact.id === Number(id)}
            onClick={() => change({ id: String(contact.id) })}
          >
            <Person
              name={contact.fullName}
              avatar={contact.avatar}
              detail={chat?.lastMessage?.message ?? contact.role}
            />
            {!!chat?.unseenMsgs && <Tag tone="error" label={formatCount(chat.unseenMsgs)} />}
          </ListItemButton>
        ))}
    </div>
  );

  return (
    <Page title={titleAt("/apps/chat")}>
      <Split columns="320px 1fr" isEven>
        <Card>
          <Row sx={{ gap: 1.5, p: 2 }}>
            {me && <Person name={me.fullName} avatar={me.avatar} detail={me.about} />}
            {me && <StatusTag status={me.status} />}
            <Box sx={{ width: "100%" }}>
              <SearchBox value={q} onChange={setQ} />
            </Box>
          </Row>
          <Loaded query={people}>
            {({ chatsContacts, contacts }) => (
              <Stack spacing={1} sx={{ maxHeight: { xs: 170, lg: "none" }, overflowY: "auto" }}>
                {list(t("samples.chat.chats"), chatsContacts)}
                {list(
                  t("samples.chat.contacts"),
                  contacts.filter((contact) =>
                    chatsContacts.every((other) => other.id !== contact.id),
                  ),
                )}
              </Stack>
            )}
          </Loaded>
        </Card>
        <Conversation key={id} contactId={id} onSeen={people.refetch} />
      </Split>
    </Page>
  );
}
