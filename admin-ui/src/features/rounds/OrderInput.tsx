import Later from "@mui/icons-material/ArrowDownwardOutlined";
import Earlier from "@mui/icons-material/ArrowUpwardOutlined";
import Out from "@mui/icons-material/CloseOutlined";
import {
  Autocomplete,
  FormHelperText,
  IconButton,
  List,
  ListItem,
  ListItemText,
  Stack,
  TextField,
  Typography,
} from "@mui/material";
import { useState } from "react";
import { useRecordContext, ValidationError } from "react-admin";
import { useController, useWatch } from "react-hook-form";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { Tag } from "../../crud/Tag";
import { useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { sentenceOf } from "../plans/rules";
import { PlanSchedule } from "./PlanSchedule";
import { useRoundPlans, type Plan } from "./useRoundPlans";

const titleOf = (plan: Plan) => `${plan.pickupPlace.name} · ${plan.service.name}`;

/** A round's plans, which are dragged or stepped into the order of driving. */
export function OrderInput({ source, label }: InputProps) {
  const { field, fieldState } = useController({ name: source });
  const weekday: number | undefined = useWatch({ name: "weekday" });
  const ids: number[] = field.value;
  // Those that have been here stay known, so that taking one out does not read the others again.
  const [firstIds] = useState(ids);
  const added = ids.filter((id) => !firstIds.includes(id));
  const plans = new Map([...useRoundPlans(firstIds), ...useRoundPlans(added)]);
  const weeks: string | undefined = useWatch({ name: "weeks" });
  const ownId = useRecordContext()?.id;
  const { data: rounds = [] } = useApi<Api["Round"][]>("rounds");
  const rivals = rounds.filter(
    (round) =>
      round.id !== ownId &&
      round.weekday === weekday &&
      (round.weeks === weeks || round.weeks === "all" || weeks === "all"),
  );
  const [dragged, setDragged] = useState<number>();

  const without = (id: number) => ids.filter((other) => other !== id);
  const move = (id: number, position: number) =>
    field.onChange(without(id).toSpliced(position, 0, id));

  return (
    <Stack spacing={1}>
      <List dense disablePadding aria-label={t(label)} sx={{ maxHeight: 480, overflow: "auto" }}>
        {ids.map((id, position) => {
          const plan = plans.get(id);
          const leaves = rivals.find((round) => round.servicePlanIds.includes(id));
          return (
            <ListItem
              key={id}
              divider
              draggable
              onDragStart={() => setDragged(id)}
              onDragEnd={() => setDragged(undefined)}
              onDragOver={(event) => event.preventDefault()}
              onDrop={() => dragged && move(dragged, position)}
              sx={{ gap: 0.5, px: 0, cursor: "grab", opacity: id === dragged ? 0.4 : 1 }}
            >
              <Typography color="textSecondary" sx={{ minWidth: 32 }}>
                {position + 1}
              </Typography>
              <ListItemText
                primary={plan ? titleOf(plan) : "…"}
                secondary={plan && <PlanSchedule plan={plan} weekday={weekday} />}
              />
              {leaves && <Tag tone="info" label={t("rounds.leaves", { name: leaves.name })} />}
              <IconButton
                aria-label={t("rounds.earlier")}
                disabled={position === 0}
                onClick={() => move(id, position - 1)}
              >
                <Earlier fontSize="small" />
              </IconButton>
              <IconButton
                aria-label={t("rounds.later")}
                disabled={position === ids.length - 1}
                onClick={() => move(id, position + 1)}
              >
                <Later fontSize="small" />
              </IconButton>
              <IconButton
                aria-label={t("rounds.takeOut")}
                onClick={() => field.onChange(without(id))}
              >
                <Out fontSize="small" />
              </IconButton>
            </ListItem>
          );
        })}
      </List>
      <PlanSearch except={ids} onPick={(id) => field.onChange([...ids, id])} />
      {fieldState.error?.message && (
        <FormHelperText error>
          <ValidationError error={fieldState.error.message} />
        </FormHelperText>
      )}
    </Stack>
  );
}

function PlanSearch({ except, onPick }: { except: number[]; onPick(id: number): void }) {
  const [words, setWords] = useState("");
  const { data = [] } = useApi<Plan[]>("servicePlans", {
    filter: { q: words, isEnded: false },
    range: [0, 49],
  });
  return (
    <Autocomplete
      options={data.filter((plan) => !except.includes(plan.id))}
      value={null}
      inputValue={words}
      onInputChange={(_, typed, reason) => setWords(reason === "input" ? typed : "")}
      onChange={(_, plan) => plan && onPick(plan.id)}
      filterOptions={(found) => found}
      getOptionKey={(plan) => plan.id}
      getOptionLabel={(plan) => `${titleOf(plan)} · ${sentenceOf(plan.currentTerms.rules)}`}
      noOptionsText={t("crud.noMatches")}
      autoHighlight
      renderInput={(input) => <TextField {...input} label={t("rounds.addPlan")} />}
    />
  );
}
