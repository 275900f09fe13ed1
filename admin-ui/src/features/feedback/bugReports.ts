import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { formatInstant } from "../../i18n/format";

type BugReport = Api["BugReport"];
const f = fieldKinds<BugReport>();

export const description = f.note("description", "feedback.description", { required: true });
const isResolved = f.flag("isResolved", "feedback.isResolved", { bulk: true });
const fields = [
  f.instant("createdAt", "common.date"),
  f.custom("author", "feedback.author", { show: (report) => report.author.fullname }),
  f.text("page", "feedback.page"),
  description,
  isResolved,
];

export const bugReports: Descriptor<BugReport> = {
  name: "bugReports",
  labels: { list: "feedback.list", empty: "feedback.empty" },
  removal: { action: "crud.remove", consequence: "feedback.goes" },
  titleOf: (report) => formatInstant(report.createdAt),
  sort: { field: "createdAt", order: "DESC" },
  columns: fields,
  filters: [isResolved],
  sections: [{ fields }],
};
