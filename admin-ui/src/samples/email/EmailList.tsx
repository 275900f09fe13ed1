import { Box, Checkbox, List, ListItem, ListItemButton } from "@mui/material";
import { useState, type ReactNode } from "react";
import { Empty } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { t } from "../../i18n/catalogue";
import { formatMoment } from "../widgets/format";
import { Muted, Person } from "../widgets/layout";
import { EmailActions, Labels, Star } from "./actions";
import type { Email } from "./data";

interface Props {
  emails: Email[];
  children: ReactNode;
  onOpen(id: number): void;
}

const unread = { bgcolor: "action.hover", boxShadow: "inset 3px 0 var(--brand)" };

export function EmailList({ emails, children, onOpen }: Props) {
  const [ticked, setTicked] = useState<number[]>([]);
  const ids = emails.map(({ id }) => id);
  const selected = ids.filter((id) => ticked.includes(id));
  return (
    <>
      <Row sx={{ gap: 0.5, p: 1, pl: 0.5 }}>
        <Checkbox
          size="small"
          checked={selected.length > 0 && selected.length === ids.length}
          onChange={(_, isOn) => setTicked(isOn ? ids : [])}
          slotProps={{ input: { "aria-label": t("samples.email.selectAll") } }}
        />
        {children}
        {selected.length > 0 && <EmailActions emailIds={selected} onMoved={() => setTicked([])} />}
      </Row>
      {!emails.length && <Empty text={t("samples.email.empty")} />}
      <List disablePadding>
        {emails.map((email) => (
          <ListItem
            key={email.id}
            disablePadding
            sx={{ pl: 0.5, borderTop: "1px solid var(--line)", ...(!email.isRead && unread) }}
          >
            <Checkbox
              size="small"
              checked={selected.includes(email.id)}
              onChange={(_, isOn) =>
                setTicked(isOn ? [...ticked, email.id] : ticked.filter((id) => id !== email.id))
              }
              slotProps={{ input: { "aria-label": t("samples.email.select") } }}
            />
            <Star email={email} />
            <ListItemButton
              onClick={() => onOpen(email.id)}
              sx={{ gap: 1, minWidth: 0, px: 1, py: 1.25 }}
            >
              <Person name={email.from.name} avatar={email.from.avatar} detail={email.subject} />
              <Box sx={{ display: { xs: "none", sm: "flex" }, alignItems: "center" }}>
                <Labels email={email} />
                <Muted sx={{ minWidth: 104, pr: 1, textAlign: "right" }}>
                  {formatMoment(email.time)}
                </Muted>
              </Box>
            </ListItemButton>
          </ListItem>
        ))}
      </List>
    </>
  );
}
