import { useEffect, useState, type SubmitEvent } from "react";
import { post } from "../api/client";
import { installation } from "../api/installation";
import { errorKey, messageOf, Problem } from "../api/problem";
import { landingPath, storeSession } from "../api/session";
import type { Api } from "../api/types";
import { t, type NameIn } from "../i18n/catalogue";
import { LanguageSelect } from "../ui/LanguageSelect";
import { Logo } from "../ui/Logo";
import { RecoveryCodes } from "../ui/RecoveryCodes";
import { TotpOffer } from "../ui/TotpOffer";
import { adoptLanguage, chooseLanguage, showInLanguageOf } from "./language";
import "./login.css";

const email = {
  name: "email",
  label: "common.email",
  type: "email",
  autoComplete: "username",
} as const;
const fullname = {
  name: "fullname",
  label: "common.fullname",
  type: "text",
  autoComplete: "name",
} as const;
const password = {
  name: "password",
  label: "common.password",
  type: "password",
  autoComplete: "current-password",
} as const;
const newPassword = {
  ...password,
  label: "common.newPassword",
  autoComplete: "new-password",
} as const;

const code = {
  name: "code",
  label: "totp.code",
  type: "text",
  autoComplete: "one-time-code",
} as const;

const FORMS = {
  login: { title: "login.title", submit: "login.submit", inputs: [email, password] },
  setup: {
    title: "login.setupTitle",
    submit: "login.setupSubmit",
    inputs: [fullname, email, newPassword],
  },
  forgotten: { title: "login.forgottenTitle", submit: "login.forgottenSubmit", inputs: [email] },
  password: { title: "login.passwordTitle", submit: "login.passwordSubmit", inputs: [newPassword] },
  // It waits for a tap, since a scanner's preview must not spend the code.
  phone: { title: "login.phoneTitle", submit: "login.submit", inputs: [] },
} as const;

const linkToken = () => new URLSearchParams(location.search).get("token") ?? "";
const isDeadLink = (error: unknown) => error instanceof Problem && "token" in error.errors;

async function enter(session: Api["Session"]) {
  const user = session.userData;
  storeSession(session);
  await adoptLanguage(user);
  const next = new URL(
    new URLSearchParams(location.search).get("next") ?? landingPath(user.role),
    location.origin,
  );
  location.replace(next.origin === location.origin ? next : landingPath(user.role));
}

export default function LoginApp() {
  const asked = location.pathname.slice(1) as keyof typeof FORMS;
  const isSetUpAlready = asked === "setup" && !installation.needsSetup;
  const [kind, setKind] = useState(isSetUpAlready ? "login" : asked);
  const [isLinkDead, setLinkDead] = useState(isSetUpAlready);
  const [isCheckingLink, setCheckingLink] = useState(asked === "password");
  const [isMailed, setMailed] = useState(false);
  const form = FORMS[kind];
  const [failure, setFailure] = useState<unknown>();
  const [isBusy, setBusy] = useState(false);
  const [secondFactor, setSecondFactor] = useState<Partial<Api["TotpOffer"]>>();
  const [enrolled, setEnrolled] = useState<Api["Session"]>();
  const inputs = [...form.inputs, ...(secondFactor ? [code] : [])];
  const errors = failure instanceof Problem ? failure.errors : {};

  useEffect(() => {
    if (asked !== "password") return;
    post<Api["Invitee"]>("auth/link", { token: linkToken() })
      .then(showInLanguageOf, (error) => {
        if (!isDeadLink(error)) return;
        setKind("login");
        setLinkDead(true);
      })
      .finally(() => setCheckingLink(false));
  }, [asked]);

  async function logIn(body: { email?: string }) {
    setBusy(true);
    try {
      const session = await post<Api["Session"]>(`auth/${kind}`, body);
      if (kind !== "forgotten")
        return session.recoveryCodes ? setEnrolled(session) : await enter(session);
      switchTo("login");
      setMailed(true);
    } catch (error) {
      const { code } = error as Problem;
      if (code === "CODE_REQUIRED") setSecondFactor({});
      else if (code === "TOTP_REQUIRED")
        await post<Api["TotpOffer"]>("auth/totpOffer", { email: body.email }).then(
          setSecondFactor,
          setFailure,
        );
      else if ((kind === "password" || kind === "phone") && isDeadLink(error)) {
        switchTo("login");
        setLinkDead(true);
      } else setFailure(error);
    }
    setBusy(false);
  }

  function switchTo(next: typeof kind) {
    setKind(next);
    setSecondFactor(undefined);
    setFailure(undefined);
    setMailed(false);
    setLinkDead(false);
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const token = kind === "login" || kind === "forgotten" ? {} : { token: linkToken() };
    void logIn({
      ...Object.fromEntries(new FormData(event.currentTarget)),
      ...token,
      ...(secondFactor && { totpSecret: secondFactor.totpSecret }),
    } as object);
  }

  return (
    <div className="login">
      <header>
        <Logo />
        <p>{t("login.tagline")}</p>
      </header>
      <main>
        {enrolled && (
          <section>
            <h1>{t("recovery.title")}</h1>
            <RecoveryCodes codes={enrolled.recoveryCodes} />
            <button className="button primary" onClick={() => enter(enrolled)}>
              {t("recovery.kept")}
            </button>
          </section>
        )}
        {!enrolled && !isCheckingLink && (
          <form onSubmit={submit} noValidate>
            <h1>{t(form.title)}</h1>
            {isLinkDead && (
              <p role="status">
                <strong>{t("login.deadLink")}</strong>{" "}
                {t(asked === "phone" ? "login.afterDeadCode" : "login.afterDeadLink")}
              </p>
            )}
            {secondFactor?.qrCode && (
              <p>
                <strong>{t("login.totpRequired")}</strong>
              </p>
            )}
            {secondFactor?.qrCode && <TotpOffer {...secondFactor} />}
            {inputs.map(({ label, ...input }, index) => (
              <label className="field" key={input.name}>
                {t(label)}
                <input
                  {...input}
                  required
                  autoFocus={index === 0 || input.name === "code"}
                  aria-invalid={input.name in errors}
                />
                {errors[input.name] && (
                  <span className="error" role="alert">
                    {t(errorKey(errors[input.name]!))}
                  </span>
                )}
              </label>
            ))}
            {secondFactor && !secondFactor.qrCode && (
              <p className="muted">{t("recovery.instead")}</p>
            )}
            {failure !== undefined && !inputs.some(({ name }) => name in errors) && (
              <p className="error" role="alert">
                {messageOf(failure)}
              </p>
            )}
            <button className="button primary" disabled={isBusy}>
              {t(form.submit)}
            </button>
            {isMailed && <p role="status">{t("login.mailed")}</p>}
            {kind === "forgotten" && (
              <button type="button" className="button" onClick={() => switchTo("login")}>
                {t("common.back")}
              </button>
            )}
            {kind === "login" &&
              (installation.sendsMail && !installation.needsSetup ? (
                <button type="button" className="button" onClick={() => switchTo("forgotten")}>
                  {t("login.forgottenTitle")}
                </button>
              ) : (
                <p className="muted">
                  {t(installation.needsSetup ? "login.needsSetup" : "login.forgotten")}
                </p>
              ))}
          </form>
        )}
        {kind === "login" && installation.demoLogins.length > 0 && (
          <fieldset>
            <legend>{t("login.demo")}</legend>
            {installation.demoLogins.map(({ role, access, ...credentials }) => (
              <button
                key={credentials.email}
                className="button"
                disabled={isBusy}
                onClick={() => logIn(credentials)}
              >
                {t(
                  access && access !== "full"
                    ? `accesses.${access}`
                    : `roles.${role as NameIn<"roles">}`,
                )}
              </button>
            ))}
          </fieldset>
        )}
        <LanguageSelect onChoose={chooseLanguage} />
      </main>
    </div>
  );
}
