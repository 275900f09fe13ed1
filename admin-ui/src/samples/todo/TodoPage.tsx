import { Button, Card, Divider, List, Stack } from "@mui/material";
import { useState } from "react";
import { Empty, Loaded, Page } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useUrlState } from "../../crud/useUrlState";
import { keysIn, t } from "../../i18n/catalogue";
import { useSample } from "../server/client";
import { Choice, SearchBox } from "../widgets/controls";
import { titleAt } from "../widgets/format";
import { Split } from "../widgets/layout";
import { colorOf, SideList } from "../widgets/SideList";
import { TAGS, type Task } from "./data";
import { TaskDialog } from "./TaskDialog";
import { TaskRow, TONES } from "./TaskRow";

const ICONS = { active: "Inbox", important: "Star", completed: "Check", deleted: "Trash" };
const filterItems = (Object.keys(ICONS) as (keyof typeof ICONS)[]).map((value) => ({
  value,
  label: t(`samples.todo.filters.${value}`),
  icon: ICONS[value],
}));
const tagItems = TAGS.map((value) => ({
  value,
  label: t(`samples.todo.tags.${value}`),
  icon: "Label",
  color: colorOf(TONES[value]),
}));

export function TodoPage() {
  const [asked, change] = useUrlState({ q: "", filter: "active", tag: "", sortBy: "latest" });
  const query = useSample<Task[]>("/apps/todo/tasks", asked);
  const [dialog, setDialog] = useState<{ task?: Task }>();
  const create = (
    <Button variant="contained" onClick={() => setDialog({})}>
      {t("samples.todo.create")}
    </Button>
  );
  return (
    <Page title={titleAt("/apps/todo")} actions={create}>
      <Split columns="200px 1fr">
        <Stack spacing={1} divider={<Divider />}>
          <SideList
            items={filterItems}
            chosen={asked.filter}
            onChoose={(filter) => change({ filter })}
          />
          <SideList
            items={tagItems}
            chosen={asked.tag}
            onChoose={(tag) => change({ tag: tag === asked.tag ? "" : tag })}
          />
        </Stack>
        <Card>
          <Row sx={{ gap: 1.5, p: 1.5 }}>
            <SearchBox value={asked.q} onChange={(q) => change({ q })} />
            <Choice
              label="samples.words.sortBy"
              choices={keysIn("samples.todo.orders")}
              value={asked.sortBy}
              onChange={(sortBy) => change({ sortBy })}
            />
          </Row>
          {query.data?.length === 0 && <Empty text={t("samples.todo.empty")} />}
          <Loaded query={query}>
            {(tasks) => (
              <List disablePadding>
                {tasks.map((task) => (
                  <TaskRow key={task.id} task={task} onOpen={() => setDialog({ task })} />
                ))}
              </List>
            )}
          </Loaded>
        </Card>
      </Split>
      {dialog && <TaskDialog {...dialog} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}
