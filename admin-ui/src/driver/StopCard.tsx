import { Suspense, useEffect, useState, type SubmitEvent } from "react";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { editableDecimal, parseDecimal } from "../i18n/format";
import { addressOf, hoursOf } from "../ui/address";
import { farFromRoad, stopState, unitsAfter, workOf } from "../ui/stops";
import { needsTypedWeight } from "../ui/typedWeight";
import { CheckedInput, checkNumber, checkWeight } from "./CheckedInput";
import { missedBins, undoingOf, type BinException } from "./day";
import { onDemand } from "./onDemand";
import type { Report } from "./outbox";
import { PhotoInput } from "./PhotoInput";
import { ProblemCard } from "./ProblemCard";
import { bringsSkip, SkipJob } from "./SkipJob";
import { useIsFresh } from "./useIsFresh";

const loadExceptionCard = () => import("./ExceptionCard");
const ExceptionCard = onDemand(loadExceptionCard);

// From so many bins on, a stop is reported by its exceptions.
const MANY_BINS = 10;

interface Props {
  stop: Api["Stop"];
  heading: string;
  navigation: string;
  exceptions: BinException[];
  onReport(reports: Report[]): void;
  onException(exception: BinException): void;
}

export function StopCard({ stop, heading, navigation, exceptions, onReport, onException }: Props) {
  const [mode, setMode] = useState<"plain" | "adjusting" | "explaining" | "excepting">("plain");
  const isBusy = useIsFresh(mode);
  const [photos, setPhotos] = useState<Record<number, File | undefined>>({});
  const place = stop.pickupPlace!;
  const left = stopState(stop) === "done" ? [] : stop.pickups;
  const open = left.filter((pickup) => pickup.state === "planned");
  const finishable = open.length ? open : left.filter((pickup) => pickup.state === "failed");
  // A load before the last is only ticked off. The figures are asked once, for the whole pickup.
  const collectedUnits = open.length ? unitsAfter(stop) : undefined;
  const asked = collectedUnits ? [] : finishable;
  const missedOf = ({ id }: Api["StopPickup"]) => missedBins(exceptions, id);
  const withManyBins = stop.pickups.filter((each) => each.quantity >= MANY_BINS || missedOf(each));
  // Behind the day's first stop, long before it is needed without signal.
  useEffect(() => void loadExceptionCard().catch(() => undefined), []);

  function switchTo(next: typeof mode) {
    // The file inputs start empty again, so no photo may go unseen.
    setPhotos({});
    setMode(next);
  }

  function finish(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const typed = (name: string) => parseDecimal(String(form.get(name) ?? "")) || undefined;
    onReport(
      finishable.map(({ id }) => ({
        id,
        state: "done",
        collectedUnits,
        quantity: typed(`quantity${id}`),
        weightKg: typed(`weight${id}`),
        skipNumber: String(form.get(`skipNumber${id}`) ?? "").trim() || undefined,
        note: form.get(`note${id}`) || undefined,
        photo: photos[id],
      })),
    );
  }

  if (mode === "excepting")
    return (
      <Suspense>
        <ExceptionCard
          name={stop.name}
          pickups={withManyBins}
          exceptions={exceptions}
          onNote={onException}
          onBack={() => switchTo("plain")}
        />
      </Suspense>
    );

  if (mode === "explaining")
    return (
      <ProblemCard
        name={stop.name}
        {...{ open, isBusy, onReport }}
        onBack={() => switchTo("plain")}
      />
    );

  return (
    <form className={isBusy ? "stop fresh" : "stop"} onSubmit={finish}>
      <p className="muted">{heading}</p>
      <h2>{stop.name}</h2>
      <p>{addressOf(place)}</p>
      {hoursOf(place) && <p>{hoursOf(place)}</p>}
      {farFromRoad(stop) && <p className="callout">{farFromRoad(stop)}</p>}
      {place.accessNote && <p className="callout">{place.accessNote}</p>}
      {stop.phones.map((phone) => (
        <a key={phone} className="button" href={`tel:${phone.replace(/[^\d+]/g, "")}`}>
          ☎ {phone}
        </a>
      ))}
      <ul>
        {stop.pickups.map((pickup) => (
          <li key={pickup.id}>
            {pickup.skipAction ? (
              <SkipJob job={pickup} />
            ) : (
              <strong>{workOf(pickup, pickup.reportedQuantity ?? pickup.quantity, stop)}</strong>
            )}
            {pickup.isExpress && <span className="tag express">{t("common.express")}</span>}
            {pickup.state !== "planned" && (
              <span className={`tag ${pickup.state}`}>{t(`states.${pickup.state}`)}</span>
            )}
            {missedOf(pickup) > 0 && (
              <span className="tag failed">
                {t("common.missedBins", { count: missedOf(pickup) })}
              </span>
            )}
            <div className="muted">{pickup.customer.customerName}</div>
            {pickup.note && <p className="callout">{pickup.note}</p>}
            {asked.includes(pickup) && bringsSkip(pickup) && (
              <label className="field">
                {t("skipCard.numberLeft")}
                <input
                  name={`skipNumber${pickup.id}`}
                  maxLength={30}
                  autoComplete="off"
                  autoCapitalize="characters"
                  defaultValue={pickup.skipNumber ?? ""}
                />
              </label>
            )}
            {asked.includes(pickup) && mode === "adjusting" && !pickup.skipAction && (
              <CheckedInput
                required
                inputMode="decimal"
                check={checkNumber}
                name={`quantity${pickup.id}`}
                label={t("common.quantity")}
                defaultValue={editableDecimal(pickup.quantity - missedOf(pickup))}
              />
            )}
            {asked.includes(pickup) && !pickup.skipAction && needsTypedWeight(pickup.service) && (
              <CheckedInput
                required
                inputMode="decimal"
                check={checkWeight}
                name={`weight${pickup.id}`}
                label={t("common.weight")}
              />
            )}
            {asked.includes(pickup) && mode === "adjusting" && (
              <>
                <label className="field">
                  {t("common.note")}
                  <input name={`note${pickup.id}`} maxLength={2000} />
                </label>
                <PhotoInput
                  photo={photos[pickup.id]}
                  onChange={(photo) => setPhotos({ ...photos, [pickup.id]: photo })}
                />
              </>
            )}
          </li>
        ))}
      </ul>
      {stop.part && asked.length > 0 && <p className="muted">{t("driver.lastLoad")}</p>}
      <div className="actions">
        {finishable.length > 0 && (
          <button className="button primary wide main" disabled={isBusy}>
            {t(collectedUnits ? "driver.loaded" : "driver.done")}
          </button>
        )}
        {withManyBins.length > 0 && (
          <button
            type="button"
            className="button wide"
            disabled={isBusy}
            onClick={() => switchTo("excepting")}
          >
            {t("driver.binLeft")}
          </button>
        )}
        <a className="button" href={navigation} target="_blank" rel="noreferrer">
          {t("driver.navigate")}
        </a>
        {open.length > 0 ? (
          <button
            type="button"
            className="button danger"
            disabled={isBusy}
            onClick={() => switchTo("explaining")}
          >
            {t("driver.problem")}
          </button>
        ) : (
          <button
            type="button"
            className="button"
            disabled={isBusy}
            onClick={() =>
              onReport(
                undoingOf(
                  stop,
                  stop.pickups.map(({ id }) => id),
                ),
              )
            }
          >
            {t("driver.undo")}
          </button>
        )}
        {asked.length > 0 && mode === "plain" && (
          <button
            type="button"
            className="button quiet wide"
            disabled={isBusy}
            onClick={() => setMode("adjusting")}
          >
            {t("driver.adjust")}
          </button>
        )}
      </div>
    </form>
  );
}
