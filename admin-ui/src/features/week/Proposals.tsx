import {
  Alert,
  Box,
  Radio,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  Typography,
} from "@mui/material";
import type { Api } from "../../api/types";
import { Tag } from "../../crud/Tag";
import { isKey, t, type Key } from "../../i18n/catalogue";
import { formatChange, formatDistance, formatNumber } from "../../i18n/format";
import { colorOfChange, formatHours } from "./figures";
import { someOf } from "./MovePreview";

type Design = Api["Design"];
type Proposal = Design["proposals"][number];
type Totals = Design["before"];

const MEASURES: [Key, "distanceM" | "durationS" | "truckCount", (value: number) => string][] = [
  ["dispatch.distance", "distanceM", (metres) => formatDistance(metres, 0)],
  ["dispatch.time", "durationS", formatHours],
  ["week.trucks", "truckCount", formatNumber],
];

interface Props {
  design: Design;
  chosen: number;
  onChoose(index: number): void;
}

/** Side by side, from the fewest moves to the most saving. */
export function Proposals({ design: { before, proposals, recommended }, chosen, onChoose }: Props) {
  const column = (index: number) => ({
    align: "right" as const,
    onClick: () => onChoose(index),
    sx: { cursor: "pointer", bgcolor: index === chosen ? "action.selected" : undefined },
  });
  const counts = (label: Key, now: string, count: (proposal: Proposal) => number) => (
    <TableRow>
      <Heading label={label} />
      <TableCell align="right">{now}</TableCell>
      {proposals.map((proposal, index) => (
        <TableCell key={index} {...column(index)}>
          <b>{formatNumber(count(proposal))}</b>
        </TableCell>
      ))}
    </TableRow>
  );

  return (
    <Box sx={{ overflowX: "auto", flex: "none" }}>
      <Table size="small" aria-label={t("week.proposals")} className="unbroken">
        <TableHead>
          <TableRow>
            <TableCell>{t("week.meanWeek")}</TableCell>
            <TableCell align="right">{t("dispatch.before")}</TableCell>
            {proposals.map((_, index) => (
              <TableCell key={index} {...column(index)}>
                {index === recommended && proposals.length > 1 && (
                  <div>
                    <Tag tone="success" label={t("week.recommended")} />
                  </div>
                )}
                <label>
                  <Radio
                    size="small"
                    name="proposal"
                    checked={index === chosen}
                    onChange={() => onChoose(index)}
                    sx={{ p: 0.5 }}
                  />
                  {t("week.proposal", { number: index + 1 })}
                </label>
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {MEASURES.map(([label, name, format]) => (
            <TableRow key={name}>
              <Heading label={label} />
              <TableCell align="right">{format(before[name])}</TableCell>
              {proposals.map(({ after }, index) => (
                <TableCell key={index} {...column(index)}>
                  <b>{format(after[name])}</b>
                  {name !== "truckCount" && <Share {...{ name, before, after }} />}
                </TableCell>
              ))}
            </TableRow>
          ))}
          {counts("week.customersMoved", "–", (proposal) => proposal.movedCustomerCount)}
          {counts("week.plansMoved", "–", (proposal) => proposal.changes.length)}
          {proposals.some(({ unplaced }) => unplaced.length) &&
            counts("week.unplaced", "", (proposal) => proposal.unplaced.length)}
        </TableBody>
      </Table>
    </Box>
  );
}

const Heading = ({ label }: { label: Key }) => (
  <TableCell component="th" scope="row">
    {t(label)}
  </TableCell>
);

interface ShareProps {
  name: "distanceM" | "durationS";
  before: Totals;
  after: Totals;
}

function Share({ name, before, after }: ShareProps) {
  if (!before[name]) return null;
  const change = after[name] / before[name] - 1;
  return (
    <Typography variant="caption" component="div" color={colorOfChange(change)}>
      {formatChange(change)}
    </Typography>
  );
}

/** What a proposal leaves for the dispatcher to settle. */
export function Shortfalls({ proposal: { unplaced, rounds } }: { proposal: Proposal }) {
  const driverless = rounds.filter((round) => !round.driverId).map((round) => round.name);
  return (
    <>
      {[...new Set(unplaced.map((each) => each.reason))].map((reason) => {
        const key = [`dispatch.leftBecause.${reason}`, `routing.fault.${reason}`].find(isKey);
        return (
          <Alert key={reason} severity="warning">
            <b>{`${t("week.unplaced")} · ${key ? t(key) : reason}.`}</b>{" "}
            {someOf(unplaced.filter((each) => each.reason === reason).map((each) => each.name))}
            <div>{t(reason === "noRoom" ? "week.unplacedLeave" : "week.unplacedStay")}</div>
          </Alert>
        );
      })}
      {driverless.length > 0 && (
        <Alert severity="warning">
          <b>{t("week.driverlessRounds")}</b> {someOf(driverless)}
        </Alert>
      )}
    </>
  );
}
