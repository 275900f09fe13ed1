import {
  Alert,
  Box,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  TextField,
  Typography,
} from "@mui/material";
import { useQuery } from "@tanstack/react-query";
import { memo, useCallback, useId, useMemo, useState } from "react";
import { get, post } from "../../api/client";
import type { Api } from "../../api/types";
import { Loaded } from "../../crud/Page";
import { Tag } from "../../crud/Tag";
import { useAction } from "../../crud/useApi";
import { plural, t } from "../../i18n/catalogue";
import { dotted, editableDecimal, formatInstant, formatKilograms } from "../../i18n/format";
import { workOf } from "../../ui/stops";
import { doubtAbout } from "../../i18n/weights";
import { tellOutcome } from "../pickups/actions";
import { isUnclear, isWeighed, linesOf, reportOf, type Entry, type Line } from "./paper";

interface Props {
  date: string;
  driver: Api["Lane"];
  /** The pickups that start unticked. */
  notDone: number[];
  onClose(): void;
}

/** Types in a sheet that a crew ticked off. */
export function PaperDialog({ date, driver, notDone, onClose }: Props) {
  const titleId = useId();
  // Read once, so that no line comes or goes under the dispatcher's hands.
  const query = useQuery({
    queryKey: ["paper", driver.driverId, date],
    queryFn: () => get<Api["Route"]>("routes/current", { driverId: driver.driverId, date }),
    staleTime: Infinity,
    gcTime: 0,
    meta: { isSnapshot: true },
  });
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="md" aria-labelledby={titleId}>
      <DialogTitle id={titleId}>{dotted(t("dispatch.closeRoute"), driver.fullname)}</DialogTitle>
      <Loaded query={query}>{(route) => <Sheet {...{ route, notDone, onClose }} />}</Loaded>
    </Dialog>
  );
}

function Sheet({
  route,
  notDone,
  onClose,
}: { route: Api["Route"] } & Pick<Props, "notDone" | "onClose">) {
  const lines = useMemo(() => linesOf(route), [route]);
  const [entries, setEntries] = useState(() =>
    lines.map(({ pickup, isAddedSincePrinting }) => ({
      isDone: !isAddedSincePrinting && !notDone.includes(pickup.id),
      quantity: "",
      weightKg: "",
    })),
  );
  const [acceptsNoWeight, setAcceptsNoWeight] = useState(false);
  const change = useCallback(
    (index: number, part: Partial<Entry>) =>
      setEntries((all) => all.with(index, { ...all[index]!, ...part })),
    [],
  );
  const done = lines
    .map((line, index) => ({ line, entry: entries[index]! }))
    .filter(({ entry }) => entry.isDone);
  const unweighed = done.filter(
    ({ line, entry }) => isWeighed(line) && !entry.weightKg.trim(),
  ).length;
  const hasUnclear = done.some(
    ({ entry }) => isUnclear(entry.quantity) || isUnclear(entry.weightKg),
  );
  const added = lines.filter((line) => line.isAddedSincePrinting).length;

  const close = useAction(async () => {
    const paper = {
      date: route.date,
      driverId: route.driverId,
      done: done.map((each) => reportOf(each.line, each.entry)),
    };
    const { ids, skipped } = await post<Api["Reported"]>("board/close", paper);
    tellOutcome(ids, skipped);
    onClose();
  });

  return (
    <>
      <Box sx={{ px: 3, pb: 1.5, display: "grid", gap: 1 }}>
        <Typography>
          {t("dispatch.closeRouteHint", {
            done: plural("common.pickupCount", done.length),
            left: plural("common.pickupCount", lines.length - done.length),
          })}
        </Typography>
        {added > 0 && (
          <Alert severity="warning">
            {t("dispatch.addedSince", {
              when: formatInstant(route.printedAt!),
              pickups: plural("common.pickupCount", added),
            })}
          </Alert>
        )}
      </Box>
      <DialogContent dividers sx={{ py: 0 }}>
        <Box component="ul" sx={{ m: 0, p: 0 }}>
          {lines.map((line, index) => (
            <PaperLine
              key={line.pickup.id}
              entry={entries[index]!}
              onChange={change}
              {...{ line, index }}
            />
          ))}
        </Box>
      </DialogContent>
      <DialogActions sx={{ flexWrap: "wrap" }}>
        {unweighed > 0 && (
          <FormControlLabel
            sx={{ mr: "auto", ml: 0.5 }}
            label={t("dispatch.withoutWeight", {
              pickups: plural("common.pickupCount", unweighed),
            })}
            control={<Checkbox />}
            checked={acceptsNoWeight}
            onChange={(_, isOn) => setAcceptsNoWeight(isOn)}
          />
        )}
        <Button color="inherit" onClick={onClose}>
          {t("common.back")}
        </Button>
        <Button
          variant="contained"
          loading={close.isPending}
          disabled={!done.length || hasUnclear || (unweighed > 0 && !acceptsNoWeight)}
          onClick={() => close.mutate()}
        >
          {t("dispatch.closeRoute")}
        </Button>
      </DialogActions>
    </>
  );
}

interface LineProps {
  line: Line;
  entry: Entry;
  index: number;
  onChange(index: number, part: Partial<Entry>): void;
}

// A route has hundreds of lines, and a keystroke changes one.
const PaperLine = memo(function PaperLine({ line, entry, index, onChange }: LineProps) {
  const { pickup, stop, mark } = line;
  const doubt = entry.isDone && doubtAbout(entry.weightKg);
  const figure = (name: "quantity" | "weightKg") => ({
    size: "small" as const,
    value: entry[name],
    disabled: !entry.isDone,
    error: isUnclear(entry[name]),
    helperText:
      isUnclear(entry[name]) && !(name === "weightKg" && doubt) && t("dispatch.unclearNumber"),
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(index, { [name]: target.value }),
    slotProps: { htmlInput: { inputMode: "decimal" as const }, inputLabel: { shrink: true } },
    sx: { width: 130, flex: "none" },
  });
  return (
    <Box
      component="li"
      sx={{ display: "flex", flexWrap: "wrap", alignItems: "start", gap: 1.5, py: 1 }}
    >
      <FormControlLabel
        sx={{ flex: "1 1 280px", mr: 0 }}
        control={<Checkbox />}
        checked={entry.isDone}
        onChange={(_, isDone) => onChange(index, { isDone })}
        label={
          <>
            {`${mark ? `${mark}. ` : ""}${stop.name} `}
            {line.isAddedSincePrinting && <Tag label={t("dispatch.notOnSheet")} tone="warning" />}
            <Typography
              component="span"
              variant="body2"
              color="textSecondary"
              sx={{ display: "block" }}
            >
              {dotted(workOf(pickup, pickup.quantity), pickup.customer.customerName)}
            </Typography>
          </>
        }
      />
      {isWeighed(line) && <TextField label={t("common.weight")} {...figure("weightKg")} />}
      <TextField
        label={t("common.quantity")}
        placeholder={editableDecimal(pickup.quantity)}
        {...figure("quantity")}
      />
      {doubt && (
        <Alert
          severity="warning"
          sx={{ width: "100%" }}
          action={doubt.answers.map((weightKg) => (
            <Button
              key={weightKg}
              color="inherit"
              size="small"
              onClick={() => onChange(index, { weightKg })}
            >
              {formatKilograms(weightKg)}
            </Button>
          ))}
        >
          {doubt.question}
        </Alert>
      )}
    </Box>
  );
});
