import { Typography } from "@mui/material";
import type { Api } from "../../api/types";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { plural, t } from "../../i18n/catalogue";
import { dotted, formatDayOfYear, formatDayWithWeekday } from "../../i18n/format";
import { sentenceOf } from "../plans/rules";

type Moved = Api["MovedPlan"];

const excessOf = ({ gap }: Moved) =>
  gap ? gap.days - gap.usualDays + (gap.isLasting ? 1000 : 0) : 0;

export const oldDaysOf = ({ oldDate, oldRules }: Moved) =>
  oldDate ? formatDayWithWeekday(oldDate) : sentenceOf(oldRules);
export const newDaysOf = ({ oldDate, date, rules }: Moved) =>
  oldDate && date ? formatDayWithWeekday(date) : sentenceOf(rules);

/** Who gets other days. Those who wait longest come first. */
export function MovedPlans({ moved }: { moved: Moved[] }) {
  if (!moved.length) return <Typography color="textSecondary">{t("week.nobodyMoves")}</Typography>;
  const count = moved.filter((each) => each.gap).length;
  return (
    <div>
      <Row sx={{ mb: 1 }}>
        <Typography variant="h3">{t("week.whoMoves", { count: moved.length })}</Typography>
        {count > 0 && <Tag tone="warning" label={t("week.longerGaps", { count })} />}
      </Row>
      <PlainTable
        label={t("week.whoMoves", { count: moved.length })}
        rows={moved.toSorted((a, b) => excessOf(b) - excessOf(a))}
        maxHeight={260}
        columns={[
          {
            label: "common.place",
            show: ({ name, service, customer }) => (
              <Lines first={name} second={dotted(service, customer)} />
            ),
          },
          {
            label: "week.newDays",
            show: (each) => (
              <Lines first={newDaysOf(each)} second={t("week.was", { days: oldDaysOf(each) })} />
            ),
          },
          !!moved[0]!.startsOn && {
            label: "week.firstPickup",
            isNumeric: true,
            show: ({ date }) => date && formatDayWithWeekday(date),
          },
          count > 0 && {
            label: "week.gap",
            isNumeric: true,
            show: ({ gap }) => gap && <Gap {...gap} />,
          },
        ]}
      />
    </div>
  );
}

function Gap({ days, usualDays, fromDate, toDate, isLasting }: Api["Gap"]) {
  const period = `${formatDayOfYear(fromDate)} – ${formatDayOfYear(toDate)}`;
  return (
    <Lines
      first={plural("week.daysInstead", days, { usual: usualDays })}
      second={isLasting ? t("week.lasting") : t("week.onceOn", { day: period })}
    />
  );
}

function Lines({ first, second }: { first: string; second: string }) {
  return (
    <>
      {first}
      <Typography variant="caption" component="div" color="textSecondary">
        {second}
      </Typography>
    </>
  );
}
