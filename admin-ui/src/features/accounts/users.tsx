import { Button } from "@mui/material";
import { PasswordInput } from "react-admin";
import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { storedUser } from "../../api/session";
import type { Api } from "../../api/types";
import type { Descriptor, InputProps } from "../../crud/descriptor";
import { choiceInput, fieldKinds } from "../../crud/fields";
import type { Target } from "../../crud/fields/references";
import { DialogButton } from "../../crud/form/DialogButton";
import { text as crud } from "../../crud/messages";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { accountText } from "../../ui/account";
import { mailErrors } from "../mail/messages";
import { text } from "./messages";

type User = Api["User"];
const f = fieldKinds<User>();

export const driverTarget: Target = { resource: "drivers", label: common.driver, name: "fullname" };

export function Password({ source, label, helperText, validate }: InputProps) {
  const autoComplete = source === "currentPassword" ? "current-password" : "new-password";
  return <PasswordInput {...{ source, label, helperText, validate, autoComplete }} />;
}

export const currentPassword = {
  source: "currentPassword",
  label: accountText.currentPassword,
  Input: Password,
  required: true,
};

function LoginHelp({ record }: { record: User }) {
  const navigate = useNavigate();
  const invite = useAction(async () => {
    const { inviteUrl } = await post<User>(`users/${record.id}/invitation`);
    await navigate(location.pathname, { replace: true, state: { inviteUrl } });
  });
  return (
    <>
      {record.hasTotp && record.id !== storedUser()?.id && (
        <DialogButton
          label={t(accountText.totpOff)}
          explanation={t(text.totpReset)}
          act={() => post(`users/${record.id}/resetTotp`)}
        />
      )}
      {record.id !== storedUser()?.id && (
        <DialogButton
          label={t(text.logOutAll)}
          title={record.fullname}
          act={() => post(`users/${record.id}/logOut`)}
        />
      )}
      <Button variant="outlined" loading={invite.isPending} onClick={() => invite.mutate()}>
        {t(text.newLink)}
      </Button>
    </>
  );
}

function AccountState({ user }: { user: User }) {
  if (user.mailError)
    return <Tag label={t(user.hasPassword ? text.bounced : text.invitationBounced)} tone="error" />;
  return user.hasPassword ? (
    <Tag label={t(text.ready)} />
  ) : (
    <Tag label={t(text.invited)} tone="warning" />
  );
}

const fullname = f.text("fullname", common.fullname, { required: true });
const email = f.text("email", common.email, { required: true });
const phone = f.text("phone", common.phone);
const password = f.custom("password", common.password, {
  Input: Password,
  hint: text.passwordHint,
  when: (_, user) => !user,
});
const account = f.custom("hasPassword", text.account, {
  choices: { true: text.ready, false: text.invited },
  show: (user) => <AccountState user={user} />,
});
const mailError = f.choice("mailError", text.lastMail, mailErrors, {
  Input: undefined,
  isWide: true,
});
const holder = f.custom("isHandedOver", text.holder, {
  Input: choiceInput(text.holders),
  toApi: (choice: keyof typeof text.holders) => choice === "successor",
  hint: text.holderHint,
  required: true,
  isWide: true,
  when: (values, user) =>
    !!user?.hasPassword && String(values.email).trim().toLowerCase() !== user.email,
});
const owner = f.reference(
  "customerId",
  { resource: "customers", label: common.customer, name: "customerName" },
  { required: true, fixed: true },
);

const users = {
  api: "users",
  titleOf: (user: User) => user.fullname,
  sort: { field: "fullname", order: "ASC" as const },
  columns: [fullname, email, phone, account],
  sections: [{ fields: [fullname, email, phone, password, holder, account, mailError] }],
  removal: { action: crud.deactivate, consequence: text.userLeaves },
  hasIsActive: true,
  Actions: LoginHelp,
};

export const drivers: Descriptor<User> = {
  ...users,
  name: "drivers",
  scope: { role: "Driver" },
  labels: { list: text.drivers, create: text.newDriver, empty: text.noDrivers },
  removal: { action: crud.deactivate, consequence: text.driverLeaves },
};

export const administrators: Descriptor<User> = {
  ...users,
  name: "administrators",
  scope: { role: "Admin" },
  labels: { list: text.administrators, create: text.newAdministrator, empty: text.nobody },
};

export const customerLogins: Descriptor<User> = {
  ...users,
  name: "logins",
  scope: { role: "Customer" },
  labels: { list: text.logins, create: text.newLogin, empty: text.nobody },
  mainFilters: [owner],
  sections: [{ fields: [owner, fullname, email, phone, password, holder, account, mailError] }],
};
