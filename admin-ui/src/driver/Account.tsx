import { useCallback, useEffect, useState, type SubmitEvent } from "react";
import { changeCredentials, get, post } from "../api/client";
import { messageOf } from "../api/problem";
import { storedUser } from "../api/session";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { formatInstant } from "../i18n/format";
import { deviceOf } from "../ui/account";
import { showFailure, showSuccess } from "../ui/toastStore";
import { LoginCodes } from "./LoginCodes";

const fail = (error: unknown) => showFailure(messageOf(error));

/** The driver's password and codes, and the other phones that are logged in. */
export default function Account() {
  const [logins, setLogins] = useState<Api["Login"][]>([]);
  const load = useCallback(() => void get<Api["Login"][]>("auth/logins").then(setLogins, fail), []);
  useEffect(load, [load]);

  function changePassword(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    changeCredentials("changePassword", Object.fromEntries(new FormData(form))).then(() => {
      form.reset();
      showSuccess(t("account.passwordChanged"));
      load();
    }, fail);
  }

  return (
    <>
      {storedUser()?.email && (
        <>
          <form className="stop" onSubmit={changePassword}>
            <label className="field">
              {t("account.currentPassword")}
              <input
                name="currentPassword"
                type="password"
                autoComplete="current-password"
                required
              />
            </label>
            <label className="field">
              {t("common.newPassword")}
              <input name="password" type="password" autoComplete="new-password" required />
            </label>
            <button className="button">{t("account.changePassword")}</button>
          </form>
          <LoginCodes onChange={load} />
        </>
      )}
      {logins.map(({ id, device, seenAt, isCurrent }) => (
        <div key={id} className="row">
          <span className="what">
            {deviceOf(device ?? "")}
            <span className="muted">
              {isCurrent ? t("account.thisDevice") : formatInstant(seenAt)}
            </span>
          </span>
          {!isCurrent && (
            <button
              className="button danger"
              onClick={() => post("auth/revoke", { id }).then(load, fail)}
            >
              {t("account.revoke")}
            </button>
          )}
        </div>
      ))}
    </>
  );
}
