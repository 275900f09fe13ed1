import { Stack } from "@mui/material";
import type { Field, Values } from "../../crud/descriptor";
import { fieldKinds } from "../../crud/fields";
import { Loaded, Page, Section } from "../../crud/Page";
import { useUrlState } from "../../crud/useUrlState";
import { t, type Key } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { records, useSample } from "../server/client";
import { titleAt } from "../widgets/format";
import { EditForm, EmailInput } from "../widgets/forms";
import { Split } from "../widgets/layout";
import { words } from "../widgets/messages";
import { SideList } from "../widgets/SideList";
import type { AccountSettings } from "./data";
import { networks, notifications, text } from "./messages";

type Part = {
  tab: string;
  title: Key;
  of(settings: AccountSettings): Values;
  fields: Field<Values>[];
};

const field = fieldKinds<Values>();
const { github, twitter, facebook, google, ...linkedOnly } = networks;
const each = (labels: Record<string, Key>, kind: typeof field.text) =>
  Object.entries(labels).map(([source, label]) => kind(source, label));

const TABS = [
  { value: "general", label: t(text.general), icon: "User" },
  { value: "info", label: t(text.info), icon: "File" },
  { value: "social", label: t(text.social), icon: "Link" },
  { value: "notification", label: t(text.notification), icon: "Mail" },
];
const PARTS: Part[] = [
  {
    tab: "general",
    title: text.general,
    of: ({ general }) => general,
    fields: [
      field.text("username", words.username, { required: true }),
      field.text("fullName", common.fullname, { required: true }),
      field.text("email", common.email, { required: true, Input: EmailInput }),
      field.text("company", words.company),
    ],
  },
  {
    tab: "info",
    title: text.info,
    of: ({ info }) => info,
    fields: [
      field.note("bio", text.about),
      field.day("dob", text.dob),
      ...each({ country: words.country, website: words.website, phone: common.phone }, field.text),
    ],
  },
  {
    tab: "social",
    title: text.social,
    of: ({ social }) => social.socialLinks,
    fields: each({ twitter, facebook, google, ...linkedOnly }, field.text),
  },
  {
    tab: "social",
    title: text.connections,
    of: ({ social }) => social.connections,
    fields: each({ twitter, google, facebook, github }, field.flag),
  },
  {
    tab: "notification",
    title: text.notification,
    of: ({ notification }) => notification,
    fields: each(notifications, field.flag),
  },
];

export function AccountSettingsPage() {
  const [{ tab }, change] = useUrlState({ tab: "general" });
  const query = useSample<AccountSettings>("/account-setting/data");
  return (
    <Page narrow title={titleAt("/pages/account-settings")}>
      <Split columns="200px 1fr">
        <SideList items={TABS} chosen={tab} onChoose={(chosen) => change({ tab: chosen })} />
        <Loaded query={query}>
          {(settings) => (
            <Stack spacing={2}>
              {PARTS.filter((part) => part.tab === tab).map(({ title, of, fields }) => (
                <Section key={title} title={t(title)}>
                  <EditForm
                    fields={fields}
                    record={of(settings)}
                    save={(values) => Object.assign(of(records.accountSettings), values)}
                  />
                </Section>
              ))}
            </Stack>
          )}
        </Loaded>
      </Split>
    </Page>
  );
}
