import { put } from "../api/client";
import type { Api } from "../api/types";
import { locale, storeLocale } from "../i18n/locale";

// The device's language may be its last user's. Only a choice made in this tab, since the last login, is this user's.
const CHOSEN = "chosenLocale";

/** It changes no account yet, since whoever is still logged in on this device may be someone else. */
export function chooseLanguage(chosen: string) {
  sessionStorage.setItem(CHOSEN, chosen);
  storeLocale(chosen);
  location.reload();
}

export function showInLanguageOf(invitee: Api["Invitee"]) {
  if (sessionStorage.getItem(CHOSEN) || invitee.locale === locale) return;
  storeLocale(invitee.locale);
  location.reload();
}

/** Czech is also what an account has before anyone chooses, so a choice on this page outranks it. */
export async function adoptLanguage(user: Api["UserData"]) {
  const chosen = sessionStorage.getItem(CHOSEN);
  sessionStorage.removeItem(CHOSEN);
  const isFirstChoice = chosen !== null && user.locale === "cs" && chosen !== "cs";
  if (isFirstChoice) await put(`users/${user.id}`, { locale: chosen }).catch(() => undefined);
  storeLocale(isFirstChoice ? chosen : user.locale);
}
