import { dayIn } from "../i18n/days";
import { get } from "./client";
import type { Api } from "./types";

// Kept from the last visit, for a page that opens without signal.
const known: { timezone: string; serverAhead: number } | null = JSON.parse(
  localStorage.getItem("clock") ?? "null",
);
export const isClockKnown = known !== null;

export let installation: Omit<Api["Installation"], "now"> = {
  timezone: known?.timezone ?? "Europe/Prague",
  tileUrl: "",
  needsSetup: false,
  hasSamples: false,
  asksAres: false,
  sendsMail: false,
  companyName: null,
  demoLogins: [],
};
let serverAhead = known?.serverAhead ?? 0;

export async function loadInstallation() {
  try {
    const answer = await get<Api["Installation"]>("installation");
    installation = answer;
    serverAhead = Date.parse(answer.now) - Date.now();
    localStorage.setItem("clock", JSON.stringify({ timezone: answer.timezone, serverAhead }));
  } catch {
    // The page's own calls will say that the server is out of reach.
  }
}

/** The device's time, set right by the server's, since a phone's clock may be wrong. */
export const now = () => new Date(Date.now() + serverAhead);

/** The hauler's date, whatever the browser's zone. */
export const today = () => dayIn(installation.timezone, now());
