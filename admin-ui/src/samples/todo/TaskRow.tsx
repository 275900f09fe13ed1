import { Avatar, Checkbox, ListItem, ListItemButton, Typography } from "@mui/material";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDayOfYear } from "../../i18n/format";
import { discard, post } from "../server/client";
import { IconAction, StarToggle } from "../widgets/controls";
import { Icon } from "../widgets/Icon";
import { Muted } from "../widgets/layout";
import type { Task } from "./data";

export const TONES = {
  team: "info",
  low: "success",
  medium: "warning",
  high: "error",
  update: "neutral",
} as const;
const struck = { color: "text.secondary", textDecoration: "line-through" };

export function TaskRow({ task, onOpen }: { task: Task; onOpen(): void }) {
  const update = useAction((changes: Partial<Task>) =>
    post("/apps/todo/update-task", { task: { ...task, ...changes } }),
  );
  const remove = useAction(() => discard("/apps/todo/delete-task", { taskId: task.id }));
  return (
    <ListItem disablePadding sx={{ px: 0.5, borderTop: 1, borderColor: "divider" }}>
      <Checkbox
        size="small"
        checked={task.isCompleted}
        onChange={(_, isCompleted) => update.mutate({ isCompleted })}
        slotProps={{ input: { "aria-label": t("samples.todo.isCompleted") } }}
      />
      <ListItemButton onClick={onOpen} sx={{ flexWrap: "wrap", gap: 0.5, px: 1, py: 1.5 }}>
        <Typography
          sx={{
            flex: "1 1 200px",
            fontWeight: 500,
            overflowWrap: "anywhere",
            ...(task.isCompleted && struck),
          }}
        >
          {task.title}
        </Typography>
        <Row sx={{ gap: 0.5 }}>
          {task.tags.map((tag) => (
            <Tag key={tag} label={t(`samples.todo.tags.${tag}`)} tone={TONES[tag]} />
          ))}
          <Muted sx={{ minWidth: { sm: 52 }, mr: 1, textAlign: "right" }}>
            {formatDayOfYear(task.dueDate)}
          </Muted>
          <Avatar
            src={task.assignee.avatar}
            alt={task.assignee.fullName}
            sx={{ display: { xs: "none", sm: "flex" }, width: 26, height: 26 }}
          />
        </Row>
      </ListItemButton>
      <StarToggle
        label={t("samples.todo.isImportant")}
        isOn={task.isImportant}
        onChange={(isImportant) => update.mutate({ isImportant })}
      />
      <IconAction
        label={t(task.isDeleted ? "crud.restore" : "crud.remove")}
        onClick={() => (task.isDeleted ? update.mutate({ isDeleted: false }) : remove.mutate())}
      >
        <Icon name={task.isDeleted ? "Refresh" : "Trash"} />
      </IconAction>
    </ListItem>
  );
}
