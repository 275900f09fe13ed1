import { Suspense, useEffect, useState } from "react";
import { today } from "../api/installation";
import { landingPath, storedUser } from "../api/session";
import { TAB_ORDER, type Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { common, routeText, states, tabs } from "../i18n/common";
import { formatLongDay } from "../i18n/format";
import { Logo } from "../ui/Logo";
import { ROUTE_CHANGED, useIsNotified } from "../ui/notifications";
import { stopState, visitsOf } from "../ui/stops";
import { showSuccess } from "../ui/toastStore";
import { BeforeNextStop } from "./BeforeNextStop";
import { Footer } from "./Footer";
import { Legs } from "./Legs";
import { text } from "./messages";
import { preferredNavigator } from "./navigation";
import { onDemand } from "./onDemand";
import type { Entry, Report } from "./outbox";
import { PickupList } from "./PickupList";
import { StopCard } from "./StopCard";
import { StopList } from "./StopList";
import { Unloading, useFullTruck } from "./Unloading";
import { useRoute } from "./useRoute";
import "./driver.css";

const RouteMap = onDemand(() => import("./RouteMap"));

const whatOf = ({ report, weighing, isReported }: Partial<Entry>) =>
  report ? t(isReported ? common.photo : states[report.state]) : `${weighing!.wasteCode}, ${weighing!.netKg} kg`;

export default function DriverApp() {
  const [user] = useState(() => storedUser()!);
  const [navigator, setNavigator] = useState(preferredNavigator);
  const { day, waitingCount, refused, failure, isBusy, reload, dismiss, regenerate, report, weigh } = useRoute(
    user.id,
    navigator,
  );
  // The address was set by script, so the page is not in the HTTP cache under it yet.
  useEffect(
    () =>
      void fetch(landingPath(user.role), { cache: "reload" }).then(
        (page) => page.text(),
        () => undefined,
      ),
    [user],
  );
  const [tab, setTab] = useState(TAB_ORDER.find((name) => location.search === `?tab=${name}`) ?? "TODAY");
  const [chosenPlace, setChosenPlace] = useState<number | null>(null);
  const [lastPlace, setLastPlace] = useState<number | null>(null);

  const [isMapShown, setMapShown] = useState(false);

  // The notice asks for it even if the dispatcher's plan has made the route already.
  const isToldToRegenerate = useIsNotified(ROUTE_CHANGED);
  const [isFull, setFull] = useFullTruck(user.id);
  const stops = visitsOf(day?.route.stops ?? []);
  const open = stops.filter((stop) => stopState(stop) === "planned");
  const current = stops.find((stop) => stop.pickupPlaceId === chosenPlace) ?? open[0];
  const last = stops.find((stop) => stop.pickupPlaceId === lastPlace && stop !== current && !open.includes(stop));

  function reportAt(stop: Api["Stop"], reports: Report[]) {
    void report(stop.name, reports);
    setFull(reports.some(({ reason }) => reason === "truckFull"));
    setLastPlace(stop.pickupPlaceId);
    setChosenPlace(null);
  }

  function choose(stop: Api["Stop"]) {
    setChosenPlace(stop.pickupPlaceId);
    scrollTo({ top: 0 });
  }

  function chooseTab(name: typeof tab) {
    history.replaceState(null, "", name === "TODAY" ? location.pathname : `?tab=${name}`);
    setTab(name);
  }

  const unloading = day && (
    <Unloading
      {...{ day, isFull, isBusy }}
      near={last ?? current}
      onUnloaded={(site, tickets) => {
        void weigh(site, tickets);
        for (const weighing of tickets) showSuccess(`${t(text.weighing)}: ${whatOf({ weighing })}`);
        setFull(false);
      }}
    />
  );

  return (
    <div className="driver">
      <header>
        <Logo withName={false} />
        <h1>
          {t(common.route)} <small>{formatLongDay(day?.route.date ?? today())}</small>
        </h1>
        {(waitingCount > 0 || (failure && day)) && (
          <span className="waiting" role="status">
            {waitingCount ? t(text.waiting, { count: waitingCount }) : t(text.offline)}
          </span>
        )}
        {stops.length > 0 && <strong>{`${stops.length - open.length}/${stops.length}`}</strong>}
      </header>
      <main>
        {refused.map((entry) => (
          <div key={entry.key} className="callout" role="alert">
            {`${t(text.refused, { place: entry.place, state: whatOf(entry) })} ${entry.refusal}`}
            <button className="button" onClick={() => dismiss(entry)}>
              {t(common.close)}
            </button>
          </div>
        ))}
        {failure && !day && (
          <div className="callout" role="alert">
            {failure}
            <button className="button" onClick={reload}>
              {t(common.retry)}
            </button>
          </div>
        )}
        {day && (day.route.isStale || isToldToRegenerate) && (
          <div className="callout">
            {" "}
            {day.route.isStale && t(routeText.stale)}
            <button className="button primary" disabled={isBusy} onClick={regenerate}>
              {t(routeText.regenerate)}
            </button>
          </div>
        )}
        {isFull ? unloading : stops.length > 0 && <BeforeNextStop stops={day!.route.stops} next={current} />}
        {current ? (
          <StopCard
            key={current.pickups.map(({ id, state }) => id + state).join()}
            stop={current}
            heading={t(text.stopOf, { number: stops.indexOf(current) + 1, total: stops.length })}
            isBusy={isBusy}
            onReport={(reports) => reportAt(current, reports)}
          />
        ) : (
          (day || !failure) &&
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
        {day && <Legs day={day} />}
        {!isFull && unloading}
        {stops.length > 0 && (
          <button className="button" aria-expanded={isMapShown} onClick={() => setMapShown(!isMapShown)}>
            {t(text.map)}
          </button>
        )}
        <Suspense>{isMapShown && day && <RouteMap stops={day.route.stops} onChoose={choose} />}</Suspense>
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
      <Footer user={user} navigator={navigator} onNavigator={setNavigator} />
    </div>
  );
}
