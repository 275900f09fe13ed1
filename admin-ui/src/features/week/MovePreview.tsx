import { Alert, Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { t } from "../../i18n/catalogue";
import { dotted, formatDistance, formatNumber, formatWeekday } from "../../i18n/format";
import { Audience } from "./Audience";
import { addedDistance, addedTime, colorOfChange, formatHours, formatWeight } from "./figures";
import { MovedPlans } from "./MovedPlans";
import { laneName } from "./stops";

const NAMES_SHOWN = 5;

export function MovePreview({ outcome, isOnce }: { outcome: Api["MoveOutcome"]; isOnce: boolean }) {
  const { comparison, consequences, skipped, warnings, movedCount } = outcome;
  return (
    <>
      <Remarks remarks={skipped} severity="error" />
      <Remarks remarks={warnings} severity="warning" />
      {comparison && movedCount > 0 && (
        <>
          <Row sx={{ alignItems: "baseline", columnGap: 2 }}>
            <Change added={comparison.addedDurationS} format={addedTime} />
            <Change added={comparison.addedDistanceM} format={addedDistance} />
            {!isOnce && <Typography color="textSecondary">{t("week.inMeanWeek")}</Typography>}
          </Row>
          {comparison.lanes.length > 0 && <LaneChanges lanes={comparison.lanes} />}
          <MovedPlans moved={consequences.moved} />
          <Audience {...consequences} />
        </>
      )}
    </>
  );
}

function Change({ added, format }: { added: number; format(added: number): string }) {
  return (
    <Typography color={colorOfChange(added)} sx={{ fontSize: 24, fontWeight: 650 }}>
      {format(added)}
    </Typography>
  );
}

function LaneChanges({ lanes }: { lanes: Api["LaneChange"][] }) {
  const both = (show: (figures: Api["Figures"]) => string) => (lane: Api["LaneChange"]) => (
    <>
      {`${show(lane.before)} → `}
      <b>{show(lane.after)}</b>
    </>
  );
  return (
    <PlainTable
      label={t("rounds.list")}
      rows={lanes}
      maxHeight={220}
      columns={[
        {
          label: "rounds.one",
          show: (lane) => (
            <>
              {lane.after.isOverfull && <Tag tone="error" label={t("week.overfull")} />}
              {dotted(
                formatWeekday(lane.weekday),
                laneName(lane),
                lane.vehicle?.name ?? lane.driverName,
              )}
            </>
          ),
        },
        { label: "common.pickups", isNumeric: true, show: both((f) => formatNumber(f.stopCount)) },
        { label: "dispatch.time", isNumeric: true, show: both((f) => formatHours(f.durationS)) },
        {
          label: "dispatch.distance",
          isNumeric: true,
          show: both((f) => formatDistance(f.distanceM, 0)),
        },
        { label: "week.weight", isNumeric: true, show: both((f) => formatWeight(f.kg)) },
      ]}
    />
  );
}

interface RemarksProps {
  remarks: Api["StopRemark"][];
  severity: "error" | "warning";
}

function Remarks({ remarks, severity }: RemarksProps) {
  return [...new Set(remarks.map((each) => each.reason))].map((reason) => (
    <Alert key={reason} severity={severity}>
      <b>{t(`week.because.${reason}`)}</b>{" "}
      {someOf(remarks.filter((each) => each.reason === reason).map((each) => each.name))}
    </Alert>
  ));
}

export function someOf(names: string[]) {
  const shown = names.slice(0, NAMES_SHOWN).join("; ");
  const count = names.length - NAMES_SHOWN;
  return count > 0 ? `${shown} ${t("crud.andMore", { count })}` : shown;
}
