import { fieldKinds } from "../../crud/fields";
import { ActionDialog } from "../../crud/form/DialogButton";
import { keysIn, t } from "../../i18n/catalogue";
import { daysAhead } from "../invented/random";
import { post } from "../server/client";
import { entered, filledFrom, manyOf, oneOf } from "../widgets/forms";
import { assignees, type Task } from "./data";

const field = fieldKinds<Task>();
const FIELDS = [
  field.text("title", "common.name", { required: true }),
  field.custom("assignee", "samples.todo.assignee", {
    required: true,
    Input: oneOf(assignees.map(({ fullName }) => fullName)),
    toForm: ({ fullName }: Task["assignee"]) => fullName,
    toApi: (name: string) => assignees.find(({ fullName }) => fullName === name),
  }),
  field.day("dueDate", "samples.words.dueDate", { required: true }),
  field.custom("tags", "samples.words.tags", { Input: manyOf(keysIn("samples.todo.tags")) }),
  field.note("description", "samples.words.description"),
];

export function TaskDialog({ task, onClose }: { task?: Task; onClose(): void }) {
  return (
    <ActionDialog
      title={task?.title ?? t("samples.todo.create")}
      label={t("common.save")}
      fields={filledFrom(
        FIELDS,
        task ?? { assignee: assignees[0], dueDate: daysAhead(1), tags: [] },
      )}
      act={(_payload, _key, values) =>
        post(`/apps/todo/${task ? "update-task" : "add-tasks"}`, {
          task: { ...task, ...entered(FIELDS, values) },
        })
      }
      onClose={onClose}
    />
  );
}
