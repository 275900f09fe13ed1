import { Button } from "@mui/material";
import { PasswordInput } from "react-admin";
import { useNavigate } from "react-router";
import { post } from "../../api/client";
import { can, seesOffice } from "../../api/rights";
import { storedUser } from "../../api/session";
import type { Api } from "../../api/types";
import type { Descriptor, InputProps } from "../../crud/descriptor";
import { choiceInput, fieldKinds } from "../../crud/fields";
import type { Target } from "../../crud/fields/references";
import { DialogButton } from "../../crud/form/DialogButton";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { t, type NameIn } from "../../i18n/catalogue";
import { AccessInput } from "./AccessInput";
import { PhoneLogin } from "./PhoneLogin";

type User = Api["User"];
const f = fieldKinds<User>();

export const driverTarget: Target = {
  resource: "drivers",
  label: "common.driver",
  name: "fullname",
};

export function Password({ source, label, helperText, validate }: InputProps) {
  const autoComplete = source === "currentPassword" ? "current-password" : "new-password";
  return <PasswordInput {...{ source, label, helperText, validate, autoComplete }} />;
}

export const currentPassword = {
  source: "currentPassword",
  label: "account.currentPassword",
  Input: Password,
  required: true,
} as const;

const managesUsers = () => can("create", "users");

function LoginHelp({ record }: { record: User }) {
  const navigate = useNavigate();
  const invite = useAction(async () => {
    const { inviteUrl } = await post<User>(`users/${record.id}/invitation`);
    await navigate(location.pathname, { replace: true, state: { inviteUrl } });
  });
  if (!can("invite", "users")) return null;
  return (
    <>
      {record.hasTotp && record.id !== storedUser()?.id && (
        <DialogButton
          label={t("account.totpOff")}
          explanation={t("accounts.totpReset")}
          act={() => post(`users/${record.id}/resetTotp`)}
        />
      )}
      {record.id !== storedUser()?.id && (
        <DialogButton
          label={t("accounts.logOutAll")}
          title={record.fullname}
          act={() => post(`users/${record.id}/logOut`)}
        />
      )}
      {record.email && (
        <Button variant="outlined" loading={invite.isPending} onClick={() => invite.mutate()}>
          {t("accounts.newLink")}
        </Button>
      )}
      {record.role === "Driver" && <PhoneLogin driver={record} />}
    </>
  );
}

function AccountState({ user }: { user: User }) {
  if (!user.email) return <Tag label={t("accounts.byQrCode")} />;
  if (user.mailError)
    return (
      <Tag
        label={t(user.hasPassword ? "accounts.bounced" : "accounts.invitationBounced")}
        tone="error"
      />
    );
  return user.hasPassword ? (
    <Tag label={t("accounts.ready")} />
  ) : (
    <Tag label={t("accounts.invited")} tone="warning" />
  );
}

const fullname = f.text("fullname", "common.fullname", { required: true });
const email = f.text("email", "common.email", { required: true });
const phone = f.phone("phone", "common.phone");
const password = f.custom("password", "common.password", {
  Input: Password,
  hint: "accounts.passwordHint",
  when: (_, user) => !user,
});
const account = f.custom("hasPassword", "accounts.account", {
  choices: { true: "accounts.ready", false: "accounts.invited" },
  show: (user) => <AccountState user={user} />,
});
const mailError = f.choice("mailError", "accounts.lastMail", "mailErrors", {
  Input: undefined,
  isWide: true,
});
const holder = f.custom("isHandedOver", "accounts.holder", {
  Input: choiceInput("accounts.holders"),
  toApi: (choice: NameIn<"accounts.holders">) => choice === "successor",
  hint: "accounts.holderHint",
  required: true,
  isWide: true,
  when: (values, user) =>
    !!user?.hasPassword &&
    !!values.email &&
    String(values.email).trim().toLowerCase() !== user.email,
});
const access = f.choice("access", "accounts.access", "accesses", {
  Input: AccessInput,
  required: true,
  initial: () => "full",
  sortable: false,
  isWide: true,
});
const owner = f.reference(
  "customerId",
  { resource: "customers", label: "common.customer", name: "customerName" },
  { required: true, fixed: true },
);

const users = {
  api: "users",
  titleOf: (user: User) => user.fullname,
  sort: { field: "fullname", order: "ASC" },
  columns: [fullname, email, phone, account],
  sections: [{ fields: [fullname, email, phone, password, holder, account, mailError] }],
  removal: { action: "crud.deactivate", consequence: "accounts.userLeaves" },
  hasIsActive: true,
  Actions: LoginHelp,
} satisfies Partial<Descriptor<User>>;

export const drivers: Descriptor<User> = {
  ...users,
  name: "drivers",
  shownIf: seesOffice,
  scope: { role: "Driver" },
  labels: { list: "accounts.drivers", create: "accounts.newDriver", empty: "accounts.noDrivers" },
  removal: { action: "crud.deactivate", consequence: "accounts.driverLeaves" },
  sections: [
    {
      fields: [
        fullname,
        phone,
        { ...email, required: false, hint: "accounts.emailOfDriver" },
        { ...password, when: (values, user) => !user && !!values.email },
        holder,
        account,
        mailError,
      ],
    },
  ],
};

export const administrators: Descriptor<User> = {
  ...users,
  name: "administrators",
  shownIf: managesUsers,
  scope: { role: "Admin" },
  labels: {
    list: "accounts.administrators",
    create: "accounts.newAdministrator",
    empty: "accounts.nobody",
  },
  columns: [fullname, access, email, phone, account],
  sections: [{ fields: [fullname, email, phone, password, holder, access, account, mailError] }],
};

export const customerLogins: Descriptor<User> = {
  ...users,
  name: "logins",
  shownIf: managesUsers,
  scope: { role: "Customer" },
  labels: { list: "accounts.logins", create: "accounts.newLogin", empty: "accounts.nobody" },
  mainFilters: [owner],
  sections: [{ fields: [owner, fullname, email, phone, password, holder, account, mailError] }],
};
