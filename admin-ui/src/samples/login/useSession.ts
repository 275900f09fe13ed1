import { useStore } from "react-admin";
import { isKey, t } from "../../i18n/catalogue";
import { showFailure, showSuccess } from "../../ui/toastStore";
import { send } from "../server/client";
import type { UserData } from "./calls";

type Session = {
  userData: UserData & { isGuest: true };
  accessToken: string;
  refreshToken?: string;
};

const DEFAULT_ABILITY = [{ action: "read", subject: "Auth" }];

/** The fake login. It has a storage key of its own, so the product's client and socket never see its tokens. */
export function useSession() {
  const [session, setSession] = useStore<Session | null>("samples.session", null);

  /** Gives the errors by field, if the call refuses. */
  async function enter(call: string, body: object) {
    const {
      error,
      user,
      userData = user,
      ...tokens
    } = await (await send("POST", `/jwt/${call}`, {}, body)).json();
    if (!error) return void setSession({ ...tokens, userData: { ...userData, isGuest: true } });
    if (typeof error === "string") {
      const key = `samples.login.refusals.${error}`;
      showFailure(isKey(key) ? t(key) : error);
      return { root: error };
    }
    return Object.fromEntries(
      Object.entries<string>(error).map(([name, words]) => [
        name,
        `samples.login.refusals.${words}`,
      ]),
    );
  }

  const logOut = () => setSession(null);
  return {
    user: session?.userData,
    ability: session?.userData.ability ?? DEFAULT_ABILITY,
    canRefresh: !!session?.refreshToken,
    enter,
    logOut,
    async refresh() {
      if (await enter("refresh-token", { refreshToken: session?.refreshToken })) logOut();
      else showSuccess(t("samples.login.refreshed"));
    },
  };
}
