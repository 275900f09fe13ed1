import ArrowBack from "@mui/icons-material/ArrowBack";
import ChevronLeft from "@mui/icons-material/ChevronLeft";
import ChevronRight from "@mui/icons-material/ChevronRight";
import { Avatar, Box, Chip, Typography } from "@mui/material";
import { useEffect } from "react";
import { Loaded } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { get, useSample } from "../server/client";
import { IconAction } from "../widgets/controls";
import { formatMoment } from "../widgets/format";
import { Html } from "../widgets/Html";
import { Muted, Person } from "../widgets/layout";
import { EmailActions, Labels, Star, useUpdate } from "./actions";
import type { ListedEmail } from "./calls";
import { Compose } from "./Compose";
import type { Email } from "./data";

export function OpenEmail({ id, onOpen }: { id: number; onOpen(id?: number): void }) {
  const query = useSample<ListedEmail>("/apps/email/get-email", { id });
  const step = useAction(async (dir: string) => {
    onOpen((await get<Email>("/apps/email/paginate-email", { dir, emailId: id })).id);
  });
  const update = useUpdate([id]);
  useEffect(() => update({ isRead: true }), [id, update]);
  return (
    <Loaded query={query}>
      {(email) => (
        <>
          <Row sx={{ gap: 0, p: 1 }}>
            <IconAction label={t("common.back")} onClick={() => onOpen()} sx={{ mr: "auto" }}>
              <ArrowBack fontSize="small" />
            </IconAction>
            <Star email={email} />
            <EmailActions emailIds={[id]} onMoved={() => onOpen()} />
            <IconAction
              label={t("samples.words.previous")}
              disabled={!email.hasPreviousMail}
              onClick={() => step.mutate("previous")}
            >
              <ChevronLeft fontSize="small" />
            </IconAction>
            <IconAction
              label={t("samples.words.next")}
              disabled={!email.hasNextMail}
              onClick={() => step.mutate("next")}
            >
              <ChevronRight fontSize="small" />
            </IconAction>
          </Row>
          <Row sx={{ px: 2.5, pb: 2 }}>
            <Typography variant="h6" component="h2">
              {email.subject}
            </Typography>
            <Labels email={email} />
          </Row>
          {[...email.replies, email].map((letter) => (
            <Letter key={letter.id} letter={letter} />
          ))}
          <Box sx={{ p: 2.5, pt: 0 }}>
            <Compose replyTo={email} />
          </Box>
        </>
      )}
    </Loaded>
  );
}

function Letter({ letter: { from, to, cc, time, message, attachments } }: { letter: Email }) {
  const named = (people: Email["to"]) => people.map(({ name }) => name).join(", ");
  const recipients = `${t("samples.email.to")}: ${named(to)}${cc.length ? ` · ${t("samples.email.cc")}: ${named(cc)}` : ""}`;
  return (
    <Box component="article" sx={{ p: 2.5, borderTop: 1, borderColor: "divider" }}>
      <Row>
        <Person name={from.name} avatar={from.avatar} detail={recipients} />
        <Muted>{formatMoment(time)}</Muted>
      </Row>
      <Html html={message} />
      <Row>
        {attachments.map(({ fileName, thumbnail, url, size }) => (
          <Chip
            key={fileName}
            component="a"
            href={url}
            download={fileName}
            clickable
            variant="outlined"
            avatar={<Avatar src={thumbnail} alt="" />}
            label={`${fileName} · ${size}`}
          />
        ))}
      </Row>
    </Box>
  );
}
