import { useState } from "react";
import type { Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { dotted } from "../i18n/format";
import { missedBins, type BinException } from "./day";
import { useIsFresh } from "./useIsFresh";
import "./exceptions.css";

const KEYS = [..."1234567890/a"];
const REASONS = ["notOut", "contaminated", "overweight", "damaged", "blocked", "other"] as const;

// The keys and the reasons take a phone's whole screen.
const bringToTop = (card: HTMLElement | null) => card?.scrollIntoView();

interface Props {
  name: string;
  pickups: Api["StopPickup"][];
  exceptions: BinException[];
  onNote(exception: BinException): void;
  onBack(): void;
}

/** A house number on keys that a glove can hit, and then one tap on the reason. */
export default function ExceptionCard({ name, pickups, exceptions, onNote, onBack }: Props) {
  const [typed, setTyped] = useState("");
  const [pickupId, setPickupId] = useState(pickups[0]!.id);
  const own = exceptions.filter((exception) => exception.pickupId === pickupId);
  const missed = missedBins(exceptions, pickupId);
  const isBusy = useIsFresh(String(missed));
  // As the server spells it, so that a second bin at a house adds to the first.
  const house = typed
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(^| )\d\S*/g, (number) => number.toLowerCase());

  function note(reason: BinException["reason"]) {
    const earlier = own.find((each) => each.house === house && each.reason === reason);
    onNote({ pickupId, house, reason, bins: (earlier?.bins ?? 0) + 1 });
    setTyped("");
  }

  return (
    <section className="stop exceptions" ref={bringToTop}>
      <div className="pair">
        <p className="muted">
          {dotted(name, missed > 0 && t("common.missedBins", { count: missed }))}
        </p>
        <button className="button primary" onClick={onBack}>
          {t("common.back")}
        </button>
      </div>
      {pickups.length > 1 &&
        pickups.map(({ id, service }) => (
          <label key={id} className="choice">
            <input type="radio" checked={id === pickupId} onChange={() => setPickupId(id)} />
            {service.name}
          </label>
        ))}
      <div className="pair house">
        <label className="field">
          {t("common.house")}
          <input value={typed} maxLength={40} onChange={({ target }) => setTyped(target.value)} />
        </label>
        <button
          className="button"
          aria-label={t("driver.erase")}
          onClick={() => setTyped(typed.slice(0, -1))}
        >
          ⌫
        </button>
      </div>
      <div className="actions keys">
        {KEYS.map((key) => (
          <button key={key} className="button" onClick={() => setTyped((typed + key).slice(0, 40))}>
            {key}
          </button>
        ))}
      </div>
      <div className="actions">
        {REASONS.map((reason) => (
          <button key={reason} className="button" disabled={!house} onClick={() => note(reason)}>
            {t(`reasons.${reason}`)}
          </button>
        ))}
      </div>
      <div className="rows" role="status">
        {own.toReversed().map((exception) => (
          <div key={exception.house + exception.reason} className="row last">
            <span className="what">
              {dotted(
                exception.house,
                t(`reasons.${exception.reason}`),
                exception.bins > 1 && `${exception.bins}×`,
              )}
            </span>
            <button
              className="button"
              disabled={isBusy}
              onClick={() => onNote({ ...exception, bins: exception.bins - 1 })}
            >
              {t("driver.undo")}
            </button>
          </div>
        ))}
      </div>
    </section>
  );
}
