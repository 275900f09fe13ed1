import { Alert, Button, Card, List, ListItem, ListItemText, Typography } from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { useGetList, useGetOne } from "react-admin";
import { get, post } from "../../api/client";
import { today } from "../../api/installation";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { DayField } from "../../crud/DayField";
import { Columns, Empty, Loaded, Page, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { PrintButton } from "../../crud/PrintSheet";
import { TargetSelect } from "../../crud/TargetSelect";
import { useAction, useApi } from "../../crud/useApi";
import { useUrlState } from "../../crud/useUrlState";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDistance, formatDuration, formatTime } from "../../i18n/format";
import { PlainMap } from "../../ui/PlainMap";
import { routePins } from "../../ui/routePins";
import { farFromRoad, stopState, visitsOf } from "../../ui/stops";
import { driverTarget } from "../accounts/users";
import { StateTag } from "../pickups/StateTags";
import { RouteSheet } from "./RouteSheet";
import { rowsOf, workAt } from "./stops";

const PIN_COLORS = { planned: "#1d63b8", done: "#12704e", failed: "#b3261e", depot: "#39443f" };

export function RoutePanel() {
  const [whose, change] = useUrlState({ driverId: "", date: today() });
  const regenerate = useAction(() => post("routes/generate", whose));
  const query = useQuery({
    queryKey: ["route", whose],
    enabled: whose.driverId !== "",
    queryFn: () => get<Api["DriversDay"]>("routes/day", whose),
    // So that the sheet holds what a colleague has just added.
    refetchInterval: 10_000,
  });
  const url = query.data?.directions.url;
  const actions = !!query.data?.route.stops.length && (
    <>
      <PrintButton />
      {url && (
        <Button variant="outlined" href={url} target="_blank" rel="noreferrer">
          {t("route.directions")}
        </Button>
      )}
      {can("generate", "routes") && (
        <Button
          variant="contained"
          loading={regenerate.isPending}
          onClick={() => regenerate.mutate()}
        >
          {t("route.regenerate")}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t("common.route")} actions={actions}>
      <Row sx={{ gap: 1.5 }}>
        <TargetSelect
          target={driverTarget}
          value={whose.driverId}
          onChange={(driverId) => change({ driverId })}
        />
        <DayField
          label={t("common.date")}
          value={whose.date}
          onChange={(date) => change({ date })}
        />
      </Row>
      {whose.driverId ? (
        <Loaded query={query}>{({ route }) => <Route route={route} />}</Loaded>
      ) : (
        <Card>
          <Empty text={t("routing.chooseDriver")}>
            <Drivers onChoose={(driverId) => change({ driverId })} />
          </Empty>
        </Card>
      )}
    </Page>
  );
}

function Drivers({ onChoose }: { onChoose(id: string): void }) {
  const { data = [] } = useGetList<Api["User"]>("drivers", {
    sort: { field: "fullname", order: "ASC" },
    pagination: { page: 1, perPage: 100 },
  });
  return (
    <Row sx={{ justifyContent: "center" }}>
      {data.map(({ id, fullname }) => (
        <Button key={id} variant="outlined" onClick={() => onChoose(String(id))}>
          {fullname}
        </Button>
      ))}
    </Row>
  );
}

function Route({ route }: { route: Api["Route"] }) {
  const whose = { driverId: route.driverId, date: route.date };
  const line = useApi<Api["Line"]>("routes/line", whose);
  const { data: driver } = useGetOne("drivers", { id: route.driverId });
  const dropOrder = useAction(() => post("routes/generate", { ...whose, keepOrder: false }));
  const visits = [...visitsOf(route.stops), ...route.unrouted];
  if (!visits.length)
    return (
      <Card>
        <Empty text={t("routing.noWork")} />
      </Card>
    );

  return (
    <>
      {route.isStale && <Alert severity="warning">{t("route.stale")}</Alert>}
      {route.isOrderedByHand && (
        <Alert
          severity="info"
          action={
            can("generate", "routes") && (
              <Button
                color="inherit"
                size="small"
                loading={dropOrder.isPending}
                onClick={() => dropOrder.mutate()}
              >
                {t("routing.dropOrder")}
              </Button>
            )
          }
        >
          {t("routing.byHand")}
        </Alert>
      )}
      <RouteSheet route={route} driver={driver?.fullname} />
      <Columns least={380}>
        <Section
          title={dotted(
            plural("routing.stops", visits.length),
            formatDistance(route.distanceM),
            formatDuration(route.durationS),
          )}
        >
          <Typography>{dotted(...route.roundNames, route.vehicleName)}</Typography>
          <Typography variant="body2" color="textSecondary">
            {t(route.travel === "road" ? "routing.byRoad" : "routing.straight")}
          </Typography>
          <List dense tabIndex={0} sx={{ maxHeight: 520, overflowY: "auto" }}>
            {rowsOf(route).map(({ stop, mark, isUnrouted }) => (
              <ListItem key={stop.id} divider disableGutters sx={{ gap: 1.5, pr: 1 }}>
                <Typography
                  color="textSecondary"
                  sx={{ width: 24, flex: "none", textAlign: "right" }}
                >
                  {mark}
                </Typography>
                <ListItemText primary={stop.name} secondary={workAt(stop)} />
                {stop.kind === "pickup" && stopState(stop) !== "planned" && (
                  <StateTag state={stopState(stop)} />
                )}
                {stop.fault && <Tag label={t(`routing.fault.${stop.fault}`)} tone="warning" />}
                {farFromRoad(stop) && <Tag label={farFromRoad(stop)} tone="warning" />}
                {isUnrouted && <Tag label={t("routing.unrouted")} tone="info" />}
                {stop.eta && formatTime(stop.eta)}
              </ListItem>
            ))}
          </List>
        </Section>
        <Card sx={{ minHeight: 420 }}>
          <PlainMap
            label={t("places.map")}
            pins={routePins(route.stops, PIN_COLORS)}
            line={line.isPlaceholderData ? undefined : (line.data?.points as [number, number][])}
            height="100%"
          />
        </Card>
      </Columns>
    </>
  );
}
