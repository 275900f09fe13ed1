import { Hono } from "hono";
import { contains, nextId, withId } from "../server/listing";
import type { Task, TaskTag } from "./data";

const latest = (a: Task, b: Task) => b.id - a.id;
const ORDERS: Record<string, typeof latest> = {
  "title-asc": (a, b) => a.title.localeCompare(b.title),
  "title-desc": (a, b) => b.title.localeCompare(a.title),
  assignee: (a, b) => a.assignee.fullName.localeCompare(b.assignee.fullName),
  "due-date": (a, b) => a.dueDate.localeCompare(b.dueDate),
};
const BLANK = { dueDate: "", description: "", assignee: { fullName: "", avatar: "" }, tags: [] };

function passes(filter: string | undefined, task: Task) {
  if (task.isDeleted) return filter === "deleted";
  if (filter === "important") return task.isImportant;
  if (filter === "completed") return task.isCompleted;
  return filter !== "deleted";
}

export const todoCalls = ({ tasks }: { tasks: Task[] }) =>
  new Hono()
    .basePath("/apps/todo")
    .get("/tasks", (c) => {
      const { q, filter, tag, sortBy = "" } = c.req.query();
      const found = tasks
        .filter((task) => passes(filter, task) && contains(q, task.title))
        .filter((task) => !tag || task.tags.includes(tag as TaskTag));
      return c.json(found.sort(ORDERS[sortBy] ?? latest));
    })
    .post("/add-tasks", async (c) => {
      const flags = { isCompleted: false, isDeleted: false, isImportant: false };
      const task = { ...BLANK, ...flags, ...(await c.req.json()).task, id: nextId(tasks) };
      tasks.push(task);
      return c.json({ task }, 201);
    })
    .post("/update-task", async (c) => {
      const changes = (await c.req.json()).task;
      const task = withId(tasks, changes.id);
      return c.json({ task: task && Object.assign(task, changes, { id: task.id }) });
    })
    .delete("/delete-task", (c) => {
      const task = withId(tasks, c.req.query("taskId"));
      if (task) task.isDeleted = true;
      return c.json({});
    });
