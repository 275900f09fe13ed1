import { Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { Form } from "react-admin";
import { useLocation, useNavigate } from "react-router";
import type { Field, Values } from "../../crud/descriptor";
import { Submit } from "../../crud/form/FormPage";
import { Inputs } from "../../crud/form/Inputs";
import { text as crud } from "../../crud/messages";
import { Row } from "../../crud/Row";
import { t, type Key } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { showSuccess } from "../../ui/toastStore";
import { records } from "../server/client";
import { BareLayout } from "../shell/BareLayout";
import { checkedInput, EmailInput } from "../widgets/forms";
import { TextLink } from "../widgets/links";
import { words } from "../widgets/messages";
import { text } from "./messages";
import { RoleButtons } from "./RoleButtons";
import { useSession } from "./useSession";

type Variant = { variant: string };

// Keeps a browser from filling in the real login's password.
const secret = { type: "password", autoComplete: "new-password" };
const matches = (again: string, values: Values) =>
  again === values.password ? undefined : text.differs;
const email = { source: "email", label: common.email, required: true, Input: EmailInput };
const username = {
  source: "username",
  label: words.username,
  required: true,
  Input: checkedInput({}),
};
const password = {
  source: "password",
  label: common.password,
  required: true,
  Input: checkedInput(secret),
};
const repeated = {
  source: "repeated",
  label: text.repeated,
  required: true,
  Input: checkedInput(secret, matches),
};

interface Props extends Variant {
  title: Key;
  label: Key;
  fields: Field<Values>[];
  links?: Record<string, Key>;
  children?: ReactNode;
  submit(values: Values): unknown;
}

function LoginForm({
  variant,
  title,
  label,
  fields,
  links = { login: text.login },
  children,
  submit,
}: Props) {
  return (
    <BareLayout title={t(title)} isIllustrated={variant === "v2"}>
      <Form onSubmit={submit} disableInvalidFormNotification noValidate>
        <Stack spacing={2}>
          <Inputs fields={fields} columns={1} />
          <Submit label={t(label)} />
        </Stack>
      </Form>
      <Row sx={{ justifyContent: "space-between" }}>
        {Object.entries(links).map(([page, name]) => (
          <Typography key={page}>
            <TextLink to={`/pages/${page}-${variant}`} color="primary">
              {t(name)}
            </TextLink>
          </Typography>
        ))}
      </Row>
      {children}
    </BareLayout>
  );
}

function useEntering(call: string) {
  const navigate = useNavigate();
  const { enter } = useSession();
  return async (values: Values) => (await enter(call, values)) ?? navigate("/access-control");
}

export function LoginPage({ variant }: Variant) {
  const logIn = useEntering("login");
  const links = { "forgot-password": text.forgotten, register: text.registration };
  return (
    <LoginForm
      {...{ variant, links }}
      title={text.login}
      label={text.logIn}
      fields={[email, password]}
      submit={logIn}
    >
      <RoleButtons logIn={logIn} />
    </LoginForm>
  );
}

export function RegisterPage({ variant }: Variant) {
  const fields = [username, email, password];
  return (
    <LoginForm
      {...{ variant, fields }}
      title={text.registration}
      label={text.register}
      submit={useEntering("register")}
    />
  );
}

const accountOf = (address: unknown) =>
  records.accounts.find((account) => account.email === address);

export function ForgotPasswordPage({ variant }: Variant) {
  const navigate = useNavigate();
  function submit(values: Values) {
    if (!accountOf(values.email)) return { email: text.unknown };
    showSuccess(t(text.linkSent));
    return navigate(`/pages/reset-password-${variant}`, { state: values.email });
  }
  return (
    <LoginForm
      {...{ variant, submit }}
      title={text.forgotten}
      label={text.sendLink}
      fields={[email]}
    />
  );
}

export function ResetPasswordPage({ variant }: Variant) {
  const navigate = useNavigate();
  const linkedEmail = useLocation().state;
  function submit(values: Values) {
    const account = accountOf(values.email ?? linkedEmail);
    if (!account) return { email: text.unknown };
    Object.assign(account, { password: values.password });
    showSuccess(t(crud.saved));
    return navigate(`/pages/login-${variant}`);
  }
  const fields = [
    ...(accountOf(linkedEmail) ? [] : [email]),
    { ...password, label: common.newPassword },
    repeated,
  ];
  return <LoginForm {...{ variant, fields, submit }} title={text.reset} label={common.save} />;
}
