import { Suspense, useState } from "react";
import { logOut } from "../api/client";
import type { StoredUser } from "../api/session";
import { t } from "../i18n/catalogue";
import { LanguageSelect } from "../ui/LanguageSelect";
import { NAVIGATORS, preferNavigator, type Navigator } from "./navigation";
import { onDemand } from "./onDemand";

const Account = onDemand<object>(() => import("./Account"));

interface Props {
  user: StoredUser;
  navigator: Navigator;
  onNavigator(chosen: Navigator): void;
}

/** The driver's own settings. */
export function Footer({ user, navigator, onNavigator }: Props) {
  const [isAccountShown, setAccountShown] = useState(false);

  function chooseNavigator(chosen: Navigator) {
    preferNavigator(chosen);
    onNavigator(chosen);
  }

  /** Without an e-mail, only the office can let them in again. */
  function leave() {
    if (user.email || confirm(t("driver.logOutWithoutEmail"))) void logOut();
  }

  return (
    <footer>
      <LanguageSelect />
      <label className="field">
        {t("driver.navigator")}
        <select
          value={navigator}
          onChange={({ target }) => chooseNavigator(target.value as Navigator)}
        >
          {Object.entries(NAVIGATORS).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <button className="button" onClick={leave}>
        {t("common.logOut")}
      </button>
      <button
        className="button"
        aria-expanded={isAccountShown}
        onClick={() => setAccountShown(!isAccountShown)}
      >
        {user.fullname}
      </button>
      <Suspense>{isAccountShown && <Account />}</Suspense>
    </footer>
  );
}
