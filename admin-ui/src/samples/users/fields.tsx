import { fieldKinds } from "../../crud/fields";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { EmailInput } from "../widgets/forms";
import type { User } from "./data";

const TONES = { active: "success", inactive: "neutral", pending: "warning" } as const;
const field = fieldKinds<User>();

export const email = field.text("email", "common.email", { required: true, Input: EmailInput });
export const membership = [
  field.choice("role", "samples.words.role", "samples.users.roles", {
    required: true,
    initial: () => "subscriber",
  }),
  field.choice("currentPlan", "samples.users.plan", "samples.users.plans", {
    required: true,
    initial: () => "basic",
  }),
  field.choice("status", "samples.words.status", "samples.users.statuses", {
    required: true,
    initial: () => "active",
    show: ({ status }) => (
      <Tag label={t(`samples.users.statuses.${status}`)} tone={TONES[status]} />
    ),
  }),
];
export const particulars = [
  field.text("fullName", "common.fullname", { required: true }),
  field.text("username", "samples.words.username", { required: true }),
  email,
  field.text("contact", "common.phone"),
  field.text("company", "samples.words.company"),
  field.text("country", "samples.words.country"),
];
export const userFields = [...particulars, ...membership];
