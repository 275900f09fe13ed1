import { Box, Button, Card, Stack, TextField, Typography } from "@mui/material";
import { useEffect, useRef, useState, type SubmitEvent } from "react";
import { Empty } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { post, useSample } from "../server/client";
import { formatMoment } from "../widgets/format";
import { Person } from "../widgets/layout";
import type { Chat, Contact, Message, Status } from "./data";

const TONES = { online: "success", offline: "neutral", busy: "error", away: "warning" } as const;

export const StatusTag = ({ status }: { status: Status }) => (
  <Tag label={t(`samples.chat.statuses.${status}`)} tone={TONES[status]} />
);

export function Conversation({ contactId, onSeen }: { contactId: string; onSeen(): unknown }) {
  const { chat, contact } =
    useSample<{ chat?: Chat; contact?: Contact }>("/apps/chat/get-chat", { id: contactId }).data ??
    {};
  const [typed, setTyped] = useState("");
  const log = useRef<HTMLDivElement>(null);
  const send = useAction((message: string) =>
    post("/apps/chat/send-msg", { obj: { message, contact } }),
  );
  useEffect(() => {
    if (!chat) return;
    log.current?.scrollTo(0, log.current.scrollHeight);
    onSeen();
  }, [chat, onSeen]);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (typed.trim()) send.mutate(typed.trim());
    setTyped("");
  }

  if (!contact) return <Card />;
  return (
    <Card sx={{ display: "flex", flexDirection: "column", height: "max(560px, 100dvh - 180px)" }}>
      <Row sx={{ p: 2, borderBottom: 1, borderColor: "divider" }}>
        <Person
          name={contact.fullName}
          avatar={contact.avatar}
          detail={`${contact.role} · ${contact.about}`}
        />
        <StatusTag status={contact.status} />
      </Row>
      <Stack
        ref={log}
        role="log"
        tabIndex={0}
        spacing={1}
        sx={{ flex: 1, p: 2, overflowY: "auto" }}
      >
        {chat?.messages.map((message, index) => (
          <Bubble key={index} {...message} isMine={message.senderId !== contact.id} />
        ))}
        {!chat && <Empty text={t("samples.chat.noMessages")} />}
      </Stack>
      <Box
        component="form"
        onSubmit={submit}
        sx={{ display: "flex", gap: 1, p: 2, borderTop: 1, borderColor: "divider" }}
      >
        <TextField
          label={t("samples.chat.message")}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" variant="contained" sx={{ flex: "none" }}>
          {t("samples.words.send")}
        </Button>
      </Box>
    </Card>
  );
}

function Bubble({ message, time, isMine }: Message & { isMine: boolean }) {
  const side = isMine
    ? { alignSelf: "end", bgcolor: "primary.main", color: "primary.contrastText" }
    : { alignSelf: "start", bgcolor: "action.selected" };
  return (
    <Box
      sx={{ ...side, maxWidth: "80%", px: 1.5, py: 1, borderRadius: 1.5, overflowWrap: "anywhere" }}
    >
      <Typography>{message}</Typography>
      <Typography sx={{ fontSize: 11, opacity: 0.85 }}>{formatMoment(time)}</Typography>
    </Box>
  );
}
