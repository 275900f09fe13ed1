import type { Api } from "../../api/types";
import type { Descriptor } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { text as crud } from "../../crud/messages";
import { common } from "../../i18n/common";
import { formatInstant } from "../../i18n/format";
import { text } from "./messages";

type BugReport = Api["BugReport"];
const f = fieldKinds<BugReport>();

export const description = f.note("description", text.description, { required: true });
const isResolved = f.flag("isResolved", text.isResolved, { bulk: true });
const fields = [
  f.instant("createdAt", common.date),
  f.custom("author", text.author, { show: (report) => report.author.fullname }),
  f.text("page", text.page),
  description,
  isResolved,
];

export const bugReports: Descriptor<BugReport> = {
  name: "bugReports",
  labels: { list: text.list, empty: text.empty },
  removal: { action: crud.remove, consequence: text.goes },
  titleOf: (report) => formatInstant(report.createdAt),
  sort: { field: "createdAt", order: "DESC" },
  columns: fields,
  filters: [isResolved],
  sections: [{ fields }],
};
