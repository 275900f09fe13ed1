import { useState, type SubmitEvent } from "react";
import { today } from "../api/installation";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { routeText } from "../i18n/common";
import { parseDecimal } from "../i18n/format";
import { aboard, type Day } from "./day";
import { text } from "./messages";
import { navigationUrl } from "./navigation";
import type { Weighing } from "./outbox";

interface Props {
  day: Day;
  near?: Api["Stop"];
  isFull: boolean;
  isBusy: boolean;
  onUnloaded(site: string, tickets: Weighing[]): void;
}

/** Whether the driver has reported a full truck today and not unloaded since. It outlasts a reload. */
export function useFullTruck(userId: number) {
  const name = `full:${userId}`;
  const [isFull, setFull] = useState(() => localStorage.getItem(name) === today());
  function change(next: boolean) {
    localStorage.setItem(name, next ? today() : "");
    setFull(next);
  }
  return [isFull, change] as const;
}

/** The way to a disposal site, and one ticket for each waste code aboard. */
export function Unloading({ day, near, isFull, isBusy, onUnloaded }: Props) {
  const [chosenId, setChosenId] = useState<number>();
  const services = aboard(day).map(({ service }) => service);
  const codes = new Map(services.flatMap(({ wasteCode, name }) => (wasteCode ? [[wasteCode, name]] : [])));
  const refuses = ({ serviceIds }: Api["Site"]) =>
    serviceIds.length && services.filter(({ id }) => !serviceIds.includes(id)).length;
  const distance = ({ lat, lon }: Api["Site"]) =>
    Math.hypot(lat - (near?.lat ?? lat), 0.65 * (lon - (near?.lon ?? lon)));
  const sites = day.unloading.sites.toSorted((a, b) => refuses(a) - refuses(b) || distance(a) - distance(b));
  const site = sites.find(({ id }) => id === chosenId) ?? sites[0];
  if (!isFull && !(site && codes.size)) return null;

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const tickets = [...(site ? codes.keys() : [])].map((wasteCode) => ({
      wasteCode,
      depotId: site!.id,
      number: String(form.get(`number${wasteCode}`)),
      netKg: parseDecimal(String(form.get(`kg${wasteCode}`))),
    }));
    onUnloaded(
      site?.name ?? "",
      tickets.filter(({ netKg }) => netKg),
    );
    event.currentTarget.reset();
    event.currentTarget.closest("details")!.open = false;
  }

  return (
    <details className={isFull ? "unloading callout" : "unloading"} open={isFull}>
      <summary className={isFull ? undefined : "button"}>{t(isFull ? text.goUnload : text.weighing)}</summary>
      <form className="stop" onSubmit={submit}>
        {site && (
          <>
            <label className="field">
              {t(routeText.unloading)}
              <select value={site.id} onChange={({ target }) => setChosenId(Number(target.value))}>
                {sites.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            <a className="button" href={navigationUrl(site)} target="_blank" rel="noreferrer">
              {t(text.navigate)}
            </a>
            {[...codes].map(([code, name]) => (
              <fieldset key={code} className="actions">
                <legend>{`${code} · ${name}`}</legend>
                <label className="field">
                  {t(text.ticket)}
                  <input
                    name={`number${code}`}
                    maxLength={40}
                    onChange={({ target }) => (target.form![`kg${code}`].required = !!target.value)}
                  />
                </label>
                <label className="field">
                  {t(text.netKg)}
                  {/* Not three decimals, since 1.250 may mean 1250. */}
                  <input name={`kg${code}`} inputMode="decimal" pattern="[0-9 ]+([.,][0-9]{1,2})?" />
                </label>
              </fieldset>
            ))}
          </>
        )}
        <button className="button primary" disabled={isBusy}>
          {t(text.unloaded)}
        </button>
      </form>
    </details>
  );
}
