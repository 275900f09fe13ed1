import { Stack, Typography } from "@mui/material";
import type { ReactNode } from "react";
import { Form } from "react-admin";
import { useLocation, useNavigate } from "react-router";
import { type Field, type Values } from "../../crud/descriptor";
import { Submit } from "../../crud/form/FormPage";
import { Inputs } from "../../crud/form/Inputs";
import { Row } from "../../crud/Row";
import { t, type Key } from "../../i18n/catalogue";
import { showSuccess } from "../../ui/toastStore";
import { records } from "../server/client";
import { BareLayout } from "../shell/BareLayout";
import { checkedInput, EmailInput } from "../widgets/forms";
import { TextLink } from "../widgets/links";
import { RoleButtons } from "./RoleButtons";
import { useSession } from "./useSession";

type Variant = { variant: string };

// Keeps a browser from filling in the real login's password.
const secret = { type: "password", autoComplete: "new-password" };
const matches = (again: string, values: Values) =>
  again === values.password ? undefined : ("samples.login.differs" satisfies Key);
const email = {
  source: "email",
  label: "common.email",
  required: true,
  Input: EmailInput,
} as const;
const username = {
  source: "username",
  label: "samples.words.username",
  required: true,
  Input: checkedInput({}),
} as const;
const password = {
  source: "password",
  label: "common.password",
  required: true,
  Input: checkedInput(secret),
} as const;
const repeated = {
  source: "repeated",
  label: "samples.login.repeated",
  required: true,
  Input: checkedInput(secret, matches),
} as const;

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
  links = { login: "samples.login.login" },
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
  const links = {
    "forgot-password": "samples.login.forgotten",
    register: "samples.login.registration",
  } as const;
  return (
    <LoginForm
      {...{ variant, links }}
      title="samples.login.login"
      label="samples.login.logIn"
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
      title="samples.login.registration"
      label="samples.login.register"
      submit={useEntering("register")}
    />
  );
}

const accountOf = (address: unknown) =>
  records.accounts.find((account) => account.email === address);

export function ForgotPasswordPage({ variant }: Variant) {
  const navigate = useNavigate();
  function submit(values: Values) {
    if (!accountOf(values.email)) return { email: "samples.login.unknown" } as const;
    showSuccess(t("samples.login.linkSent"));
    return navigate(`/pages/reset-password-${variant}`, { state: values.email });
  }
  return (
    <LoginForm
      {...{ variant, submit }}
      title="samples.login.forgotten"
      label="samples.login.sendLink"
      fields={[email]}
    />
  );
}

export function ResetPasswordPage({ variant }: Variant) {
  const navigate = useNavigate();
  const linkedEmail = useLocation().state;
  function submit(values: Values) {
    const account = accountOf(values.email ?? linkedEmail);
    if (!account) return { email: "samples.login.unknown" } as const;
    Object.assign(account, { password: values.password });
    showSuccess(t("crud.saved"));
    return navigate(`/pages/login-${variant}`);
  }
  const fields: Field<never>[] = [
    ...(accountOf(linkedEmail) ? [] : [email]),
    { ...password, label: "common.newPassword" },
    repeated,
  ];
  return (
    <LoginForm {...{ variant, fields, submit }} title="samples.login.reset" label="common.save" />
  );
}
