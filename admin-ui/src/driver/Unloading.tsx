import { useState, type SubmitEvent } from "react";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { dotted, parseDecimal } from "../i18n/format";
import { showSuccess } from "../ui/toastStore";
import { sameWasteCode } from "../ui/wasteCode";
import { CheckedInput, checkWeight, type Objection } from "./CheckedInput";
import { aboard, type Day } from "./day";
import { navigationUrl } from "./navigation";
import { PhotoInput } from "./PhotoInput";
import type { Ticket } from "./useRoute";
import { whatOf } from "./whatOf";

const MAX_KG = 100_000;

interface Props {
  day: Day;
  near?: Api["Stop"];
  /** The site that the route has chosen. */
  plannedId?: number | null;
  isFull: boolean;
  isBusy: boolean;
  onUnloaded(site: string, tickets: Ticket[]): void;
}

interface Load {
  /** It names the load's inputs. */
  key: string;
  wasteCode: string | null;
  pickups: Api["StopPickup"][];
  /** The place that a skip came from. */
  skipFrom?: string;
}

/** What is aboard: each skip, and the rest by waste code. A truck that is full before its first stop has a load all the same. */
function loadsOf(day: Day): Load[] {
  const skips = aboard(day).filter(({ skipAction }) => skipAction);
  const pickups = aboard(day).filter(({ skipAction }) => !skipAction);
  const all = aboard(day).length ? pickups.map(({ service }) => service.wasteCode) : [null];
  const codes = all.filter(
    (code, index) => all.findIndex((other) => sameWasteCode(code, other)) === index,
  );
  const byCode = codes.map((wasteCode) => ({
    key: String(wasteCode),
    wasteCode,
    pickups: pickups.filter(({ service }) => sameWasteCode(service.wasteCode, wasteCode)),
  }));
  const bySkip = skips.map((skip) => ({
    key: `skip${skip.id}`,
    wasteCode: skip.service.wasteCode,
    pickups: [skip],
    skipFrom: day.route.stops.find((stop) => stop.pickups.includes(skip))!.name,
  }));
  return [...bySkip, ...byCode];
}

const refusedAt = ({ serviceIds }: Api["Site"], pickups: Api["StopPickup"][]) =>
  serviceIds.length && pickups.filter(({ service }) => !serviceIds.includes(service.id)).length;

/** First those that take the most of the load, and of them the nearest. */
function sitesFor(day: Day, near?: Api["Stop"]) {
  const refused = (site: Api["Site"]) => refusedAt(site, aboard(day));
  const distance = ({ lat, lon }: Api["Site"]) =>
    Math.hypot(lat - (near?.lat ?? lat), 0.65 * (lon - (near?.lon ?? lon)));
  return day.unloading.sites.toSorted(
    (a, b) => refused(a) - refused(b) || distance(a) - distance(b),
  );
}

function checkNetWeight(typed: string): Objection {
  const kg = Number(parseDecimal(typed));
  const question = kg < 0.001 ? "unloading.zero" : kg > MAX_KG && "errors.tooLarge";
  return checkWeight(typed) ?? (question ? { question: t(question) } : undefined);
}

const checkWasteCode = (typed: string): Objection =>
  /^\d{6}(\d\d)?\*?$/.test(typed.replace(/\s/g, ""))
    ? undefined
    : { question: t("errors.invalid") };

function photoIn(form: FormData, name: string) {
  const file = form.get(name);
  return file instanceof File && file.size ? file : undefined;
}

/** The way to a disposal site, and one ticket for each waste code that is unloaded there. */
export default function Unloading({ day, near, plannedId, isFull, isBusy, onUnloaded }: Props) {
  const [chosenId, setChosenId] = useState<number>();
  const [sentCount, setSentCount] = useState(0);
  const sites = sitesFor(day, near);
  const site = sites.find(({ id }) => id === (chosenId ?? plannedId)) ?? sites[0];
  const loads = loadsOf(day);
  if (!isFull && !(site && aboard(day).length)) return null;

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const unloaded = loads.filter(({ key }) => form.has(`kg${key}`));
    const tickets = unloaded.map(({ key, wasteCode, pickups, skipFrom }) => ({
      weighing: {
        wasteCode: String(form.get(`code${key}`) ?? "").replace(/\s/g, "") || wasteCode,
        pickupIds: skipFrom === undefined ? undefined : pickups.map(({ id }) => id),
        depotId: site!.id,
        number: String(form.get(`number${key}`)).trim(),
        netKg: parseDecimal(String(form.get(`kg${key}`))) || null,
      },
      unloadedIds: pickups.map(({ id }) => id),
      photo: photoIn(form, `photo${key}`),
    }));
    onUnloaded(site?.name ?? "", tickets);
    for (const ticket of tickets) showSuccess(whatOf(ticket));
    setSentCount(sentCount + 1);
    setChosenId(undefined);
  }

  return (
    <details key={sentCount} className={isFull ? "unloading callout" : "unloading"} open={isFull}>
      <summary className={isFull ? undefined : "button"}>
        {t(isFull ? "unloading.goUnload" : "driver.weighing")}
      </summary>
      <form className="stop" onSubmit={submit}>
        {site && (
          <>
            <label className="field">
              {t("route.unloading")}
              <select value={site.id} onChange={({ target }) => setChosenId(Number(target.value))}>
                {sites.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </label>
            <a
              className="button"
              href={navigationUrl(day, site, near)}
              target="_blank"
              rel="noreferrer"
            >
              {t("driver.navigate")}
            </a>
            {loads.map((load) => (
              <TicketFields
                key={load.key}
                {...{ day, site, load }}
                isOnlyLoad={loads.length === 1}
              />
            ))}
          </>
        )}
        <button className="button primary" disabled={isBusy}>
          {t("unloading.unloaded")}
        </button>
      </form>
    </details>
  );
}

function TicketPhoto({ name }: { name: string }) {
  const [photo, setPhoto] = useState<File>();
  return <PhotoInput name={name} photo={photo} onChange={setPhoto} />;
}

function TicketFields({
  day,
  site,
  load,
  isOnlyLoad,
}: {
  day: Day;
  site: Api["Site"];
  load: Load;
  isOnlyLoad: boolean;
}) {
  const { key, wasteCode, pickups, skipFrom } = load;
  const [isTicked, setTicked] = useState<boolean>();
  const isUnloaded = isOnlyLoad || (isTicked ?? !refusedAt(site, pickups));
  const name = dotted(skipFrom ?? wasteCode, pickups.at(-1)?.service.name);

  function checkNumberIsNew(typed: string): Objection {
    const isUsed = day.unloading.usedNumbers.some(
      (used) =>
        used.depotId === site.id && used.wasteCode === wasteCode && used.number === typed.trim(),
    );
    return isUsed ? { question: t("driver.numberUsed") } : undefined;
  }

  return (
    <fieldset>
      <legend>
        {isOnlyLoad ? (
          name
        ) : (
          <label className="choice">
            <input
              type="checkbox"
              checked={isUnloaded}
              onChange={({ target }) => setTicked(target.checked)}
            />
            {name}
          </label>
        )}
      </legend>
      {isUnloaded && (
        <>
          <CheckedInput
            name={`number${key}`}
            label={t("unloading.ticket")}
            maxLength={40}
            check={checkNumberIsNew}
          />
          <CheckedInput
            name={`kg${key}`}
            label={t("unloading.netKg")}
            inputMode="decimal"
            check={checkNetWeight}
          />
          {skipFrom !== undefined && (
            <CheckedInput
              name={`code${key}`}
              label={t("skipCard.codeOnTicket")}
              inputMode="numeric"
              defaultValue={wasteCode ?? ""}
              check={checkWasteCode}
            />
          )}
          <TicketPhoto name={`photo${key}`} />
        </>
      )}
    </fieldset>
  );
}
