import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { EmailInput } from "../widgets/forms";
import { words } from "../widgets/messages";
import type { User } from "./data";
import { plans, roles, statuses, text } from "./messages";

const TONES = { active: "success", inactive: "neutral", pending: "warning" } as const;
const field = fieldKinds<User>();

export const email = field.text("email", common.email, { required: true, Input: EmailInput });
export const membership = [
  field.choice("role", words.role, roles, { required: true, initial: () => "subscriber" }),
  field.choice("currentPlan", text.plan, plans, { required: true, initial: () => "basic" }),
  field.choice("status", words.status, statuses, {
    required: true,
    initial: () => "active",
    show: ({ status }) => <Tag label={t(statuses[status])} tone={TONES[status]} />,
  }),
];
export const particulars = [
  field.text("fullName", common.fullname, { required: true }),
  field.text("username", words.username, { required: true }),
  email,
  field.text("contact", common.phone),
  field.text("company", words.company),
  field.text("country", words.country),
];
export const userFields = [...particulars, ...membership];
