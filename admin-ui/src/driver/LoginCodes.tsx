import { useEffect, useState, type SubmitEvent } from "react";
import { changeCredentials, get, post } from "../api/client";
import { messageOf } from "../api/problem";
import { storedUser } from "../api/session";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { RecoveryCodes } from "../ui/RecoveryCodes";
import { showFailure } from "../ui/toastStore";
import { TotpOffer } from "../ui/TotpOffer";

const fail = (error: unknown) => showFailure(messageOf(error));

function Code({ name, label }: { name: string; label: string }) {
  return (
    <label className="field">
      {label}
      <input name={name} autoComplete="one-time-code" required />
    </label>
  );
}

/** Turning the driver's login codes on or off, or moving them to another phone. */
export function LoginCodes({ onChange }: { onChange(): void }) {
  const { id, email } = storedUser()!;
  const [hasTotp, setHasTotp] = useState<boolean>();
  // Without a secret, the form turns codes off.
  const [asked, setAsked] = useState<Partial<Api["TotpOffer"]>>();
  const [recoveryCodes, setRecoveryCodes] = useState<string[]>();
  useEffect(
    () => void get<Api["User"]>(`users/${id}`).then((user) => setHasTotp(user.hasTotp), fail),
    [id],
  );
  const totpSecret = asked?.totpSecret;
  const setUp = t(hasTotp ? "account.totpMove" : "account.totpOn");

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    changeCredentials("totp", {
      ...Object.fromEntries(new FormData(event.currentTarget)),
      totpSecret,
    }).then((codes) => {
      setRecoveryCodes(codes);
      setHasTotp(Boolean(totpSecret));
      setAsked(undefined);
      onChange();
    }, fail);
  }

  if (hasTotp === undefined) return null;
  if (recoveryCodes) {
    return (
      <section className="stop">
        <strong>{t("recovery.title")}</strong>
        <RecoveryCodes codes={recoveryCodes} />
        <button className="button" onClick={() => setRecoveryCodes(undefined)}>
          {t("recovery.kept")}
        </button>
      </section>
    );
  }
  if (!asked) {
    return (
      <div className="stop">
        <button
          className="button"
          onClick={() => post<Api["TotpOffer"]>("auth/totpOffer", { email }).then(setAsked, fail)}
        >
          {setUp}
        </button>
        {hasTotp && (
          <button className="button" onClick={() => setAsked({})}>
            {t("account.totpOff")}
          </button>
        )}
      </div>
    );
  }
  return (
    <form className="stop" onSubmit={submit}>
      {totpSecret && <TotpOffer {...asked} />}
      <label className="field">
        {t("account.currentPassword")}
        <input name="currentPassword" type="password" autoComplete="current-password" required />
      </label>
      {hasTotp && (
        <Code
          name={totpSecret ? "oldCode" : "code"}
          label={t(totpSecret ? "account.oldCode" : "totp.code")}
        />
      )}
      {hasTotp && <p className="muted">{t("recovery.instead")}</p>}
      {totpSecret && <Code name="code" label={t(hasTotp ? "account.newCode" : "totp.code")} />}
      <button className="button primary">{totpSecret ? setUp : t("account.totpOff")}</button>
      <button type="button" className="button" onClick={() => setAsked(undefined)}>
        {t("common.back")}
      </button>
    </form>
  );
}
