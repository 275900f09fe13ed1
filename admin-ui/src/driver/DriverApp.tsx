import { useState } from "react";
import { logOut } from "../api/client";
import { today } from "../api/installation";
import { storedUser } from "../api/session";
import { TAB_ORDER, type Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { common, routeText, states, tabs } from "../i18n/common";
import { formatDistance, formatLongDay } from "../i18n/format";
import { LanguageSelect } from "../ui/LanguageSelect";
import { Logo } from "../ui/Logo";
import { stopState } from "../ui/stops";
import { BeforeNextStop } from "./BeforeNextStop";
import { text } from "./messages";
import { PickupList } from "./PickupList";
import { StopCard } from "./StopCard";
import { StopList } from "./StopList";
import { useRoute, type Report } from "./useRoute";
import "./driver.css";

export default function DriverApp() {
  const { day, failure, isBusy, reload, regenerate, report } = useRoute();
  const [tab, setTab] = useState(TAB_ORDER.find((name) => location.search === `?tab=${name}`) ?? "TODAY");
  const [chosenPlace, setChosenPlace] = useState<number | null>(null);
  const [lastPlace, setLastPlace] = useState<number | null>(null);

  const stops = day?.route.stops.filter((stop) => stop.kind === "pickup") ?? [];
  const open = stops.filter((stop) => stopState(stop) === "planned");
  const current = stops.find((stop) => stop.pickupPlaceId === chosenPlace) ?? open[0];
  const last = stops.find((stop) => stop.pickupPlaceId === lastPlace && stop !== current && !open.includes(stop));

  async function reportAt(stop: Api["Stop"], reports: Report[]) {
    await report(reports);
    setLastPlace(stop.pickupPlaceId);
    setChosenPlace(null);
  }

  function choose(stop: Api["Stop"]) {
    setChosenPlace(stop.pickupPlaceId);
    scrollTo({ top: 0 });
  }

  function chooseTab(name: typeof tab) {
    history.replaceState(null, "", `?tab=${name}`);
    setTab(name);
  }

  return (
    <div className="driver">
      <header>
        <Logo withName={false} />
        <h1>
          {t(common.route)} <small>{formatLongDay(day?.route.date ?? today())}</small>
        </h1>
        {stops.length > 0 && <strong>{`${stops.length - open.length}/${stops.length}`}</strong>}
      </header>
      <main>
        {failure && (
          <div className="callout" role="alert">
            {failure}
            <button className="button" onClick={reload}>
              {t(common.retry)}
            </button>
          </div>
        )}
        {day?.route.isStale && (
          <div className="callout">
            {t(routeText.stale)}
            <button className="button primary" disabled={isBusy} onClick={regenerate}>
              {t(routeText.regenerate)}
            </button>
          </div>
        )}
        {stops.length > 0 && <BeforeNextStop stops={day!.route.stops} next={current} />}
        {current ? (
          <StopCard
            key={current.pickups.map(({ id, state }) => id + state).join()}
            stop={current}
            heading={t(text.stopOf, { number: stops.indexOf(current) + 1, total: stops.length })}
            isBusy={isBusy}
            onReport={(reports) => reportAt(current, reports)}
          />
        ) : (
          !failure &&
          !day?.route.isStale && (
            <p className="notice" role="status">
              {t(!day ? common.loading : stops.length ? text.allDone : text.noWork)}
            </p>
          )
        )}
        {last && (
          <div className="row last" role="status">
            <span className="what">{`${t(states[stopState(last)])}: ${last.name}`}</span>
            <button
              className="button"
              disabled={isBusy}
              onClick={() =>
                reportAt(
                  last,
                  last.pickups.map(({ id }) => ({ id, state: "planned" })),
                )
              }
            >
              {t(text.undo)}
            </button>
          </div>
        )}
        {day?.directions.url && (
          <a className="button" href={day.directions.url} target="_blank" rel="noreferrer">
            {`${t(routeText.directions)} · ${formatDistance(day.route.distanceM)}`}
          </a>
        )}
        <nav aria-label={t(common.pickups)}>
          {TAB_ORDER.map((name) => (
            <button key={name} aria-pressed={name === tab} onClick={() => chooseTab(name)}>
              {t(tabs[name])}
            </button>
          ))}
        </nav>
        {tab === "TODAY" ? (
          <StopList stops={day?.route.stops ?? []} onChoose={choose} />
        ) : (
          <PickupList key={tab} tab={tab} />
        )}
      </main>
      <footer>
        <LanguageSelect />
        <button className="button" onClick={logOut}>
          {t(common.logOut)}
        </button>
        <span className="muted">{storedUser()?.fullname}</span>
      </footer>
    </div>
  );
}
