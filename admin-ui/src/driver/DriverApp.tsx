import { Suspense, useEffect, useState } from "react";
import { today } from "../api/installation";
import { storedUser } from "../api/session";
import { TAB_ORDER, type Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { dotted, formatLongDay } from "../i18n/format";
import { Logo } from "../ui/Logo";
import { ROUTE_CHANGED, useIsNotified } from "../ui/notifications";
import { stopState, visitsOf } from "../ui/stops";
import { BeforeNextStop } from "./BeforeNextStop";
import { undoingOf } from "./day";
import { tippingBefore } from "./errands";
import { Footer } from "./Footer";
import { Legs } from "./Legs";
import { locatedBefore, navigationUrl, preferredNavigator } from "./navigation";
import { onDemand } from "./onDemand";
import type { Report } from "./outbox";
import { photoStore } from "./photos";
import { StopCard } from "./StopCard";
import { StopList } from "./StopList";
import { useCurrentStop } from "./useCurrentStop";
import { useFullTruck } from "./useFullTruck";
import { useIsFresh } from "./useIsFresh";
import { useOfflineCopy } from "./useOfflineCopy";
import { useRoute, type Ticket } from "./useRoute";
import "./driver.css";

const RouteMap = onDemand(() => import("./RouteMap"));
const PickupList = onDemand(() => import("./PickupList"));
// These and the photo store load behind the day's first stop, long before they are needed without signal.
const Troubles = onDemand(() => import("./Troubles"));
const Unloading = onDemand(() => import("./Unloading"));

export default function DriverApp() {
  const [user] = useState(() => storedUser()!);
  const [navigator, setNavigator] = useState(preferredNavigator);
  const {
    day,
    entries,
    waitingCount,
    reasonOf,
    failure,
    isBusy,
    retry,
    discard,
    regenerate,
    report,
    weigh,
  } = useRoute(user.id, navigator);
  useOfflineCopy(user.id, today());
  const [tab, setTab] = useState(
    TAB_ORDER.find((name) => location.search === `?tab=${name}`) ?? "TODAY",
  );
  // The pickups of the last tap, and which of its loads if it has several.
  const [{ lastIds, lastLoad }, setLast] = useState<{ lastIds: number[]; lastLoad?: number }>({
    lastIds: [],
  });
  const [isMapShown, setMapShown] = useState(false);
  const isToldToRegenerate = useIsNotified(ROUTE_CHANGED);
  const date = day?.route.date ?? today();
  const [isFull, setFull] = useFullTruck(user.id, date);

  const stops = visitsOf(day?.route.stops ?? []);
  const open = stops.filter((stop) => stopState(stop) === "planned");
  const [current, setCurrent] = useCurrentStop(stops);
  const lastReported = stops.find(
    ({ pickups, part }) =>
      part?.before === lastLoad && pickups.some(({ id }) => lastIds.includes(id)),
  );
  const last =
    lastReported && lastReported !== current && !open.includes(lastReported)
      ? lastReported
      : undefined;
  const isFresh = useIsFresh(`${lastIds} ${open.length} ${isFull}`);

  const hasStops = stops.length > 0;
  useEffect(() => void (hasStops && photoStore().catch(() => undefined)), [hasStops]);

  function reportAt(stop: Api["Stop"], reports: Report[]) {
    report(stop.name, reports);
    setFull(reports.some(({ reason }) => reason === "truckFull"));
    setLast({ lastIds: reports.map(({ id }) => id), lastLoad: stop.part?.before });
    setCurrent();
  }

  function choose(stop: Api["Stop"]) {
    setCurrent(stop);
    scrollTo({ top: 0 });
  }

  function chooseTab(name: typeof tab) {
    history.replaceState(null, "", name === "TODAY" ? location.pathname : `?tab=${name}`);
    setTab(name);
  }

  function unload(site: string, tickets: Ticket[]) {
    weigh(site, tickets);
    setFull(false);
  }

  const tipping = day && tippingBefore(day, current);
  const unloading = day && (hasStops || isFull) && (
    <Suspense>
      <Unloading
        day={day}
        isFull={isFull}
        isBusy={isFresh}
        near={last ?? current}
        plannedId={tipping?.depotId}
        onUnloaded={unload}
      />
    </Suspense>
  );

  return (
    <div className="driver">
      <header>
        <Logo withName={false} />
        <h1>
          {t("common.route")} <small>{formatLongDay(date)}</small>
        </h1>
        {(waitingCount > 0 || (failure && day)) && (
          <span className="waiting" role="status">
            {waitingCount ? t("driver.waiting", { count: waitingCount }) : t("driver.offline")}
          </span>
        )}
        {hasStops && <strong>{`${stops.length - open.length}/${stops.length}`}</strong>}
      </header>
      <main>
        <Suspense>
          {(hasStops || entries.length > 0) && (
            <Troubles entries={entries} reasonOf={reasonOf} onRetry={retry} onDiscard={discard} />
          )}
        </Suspense>
        {failure && !day && (
          <div className="callout" role="alert">
            {failure}
            <button className="button" onClick={retry}>
              {t("common.retry")}
            </button>
          </div>
        )}
        {day && (day.route.isStale || isToldToRegenerate) && (
          <div className={day.route.isStale ? "callout" : "callout calm"}>
            {t(day.route.isStale ? "route.stale" : "driver.routeIsCurrent")}
            <button
              className={day.route.isStale ? "button primary" : "button"}
              disabled={isBusy}
              onClick={regenerate}
            >
              {t("route.regenerate")}
            </button>
          </div>
        )}
        {/* A stand-in must know which truck to take. A day kept from an older version names none. */}
        {open.length === stops.length && !!day?.route.roundNames?.length && (
          <small className="muted">{dotted(...day.route.roundNames, day.route.vehicleName)}</small>
        )}
        {isFull
          ? unloading
          : hasStops && <BeforeNextStop day={day!} next={current} tickets={unloading} />}
        {current ? (
          <StopCard
            key={[
              current.part?.before,
              current.collectedUnits,
              ...current.pickups.map(({ id, state }) => id + state),
            ].join()}
            stop={current}
            heading={t("driver.stopOf", {
              number: stops.indexOf(current) + 1,
              total: stops.length,
            })}
            navigation={navigationUrl(day!, current, locatedBefore(day!.route.stops, current))}
            exceptions={day!.exceptions}
            onReport={(reports) => reportAt(current, reports)}
            onException={(exception) =>
              report(current.name, [{ id: exception.pickupId, state: "planned", exception }])
            }
          />
        ) : (
          (day || !failure) &&
          !day?.route.isStale && (
            <p className="notice" role="status">
              {t(!day ? "common.loading" : stops.length ? "driver.allDone" : "driver.noWork")}
            </p>
          )
        )}
        {last && (
          <div className="row last" role="status">
            <span className="what">{`${t(`states.${stopState(last)}`)}: ${last.name}`}</span>
            <button
              className="button"
              disabled={isFresh}
              onClick={() => reportAt(last, undoingOf(last, lastIds))}
            >
              {t("driver.undo")}
            </button>
          </div>
        )}
        {day && <Legs day={day} />}
        {!isFull && !tipping && unloading}
        {hasStops && (
          <button
            className="button"
            aria-expanded={isMapShown}
            onClick={() => setMapShown(!isMapShown)}
          >
            {t("driver.map")}
          </button>
        )}
        <Suspense>
          {isMapShown && day && <RouteMap stops={day.route.stops} onChoose={choose} />}
        </Suspense>
        <nav aria-label={t("common.pickups")}>
          {TAB_ORDER.map((name) => (
            <button key={name} aria-pressed={name === tab} onClick={() => chooseTab(name)}>
              {t(`tabs.${name}`)}
            </button>
          ))}
        </nav>
        {tab === "TODAY" ? (
          day && <StopList day={day} onChoose={choose} />
        ) : (
          <Suspense>
            <PickupList key={tab} tab={tab} />
          </Suspense>
        )}
      </main>
      <Footer user={user} navigator={navigator} onNavigator={setNavigator} />
    </div>
  );
}
