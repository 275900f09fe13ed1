import { Box, Button, Link as MuiLink, Stack, Typography } from "@mui/material";
import { Link } from "react-router";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Columns, Section } from "../../crud/Page";
import { Row } from "../../crud/Row";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay, formatDayWithWeekday } from "../../i18n/format";
import { showSuccess } from "../../ui/toastStore";
import { HireStateTag, nextJobInWords } from "./HireFacts";
import { haulsOffered, type Haul } from "./NextSteps";
import { useNextWorkday } from "./useNextWorkday";

type Hire = Api["SkipHire"];

const SHOWN = 12;

/** A customer's skips, each with what they may ask for in one tap. */
export function MySkips() {
  const query = { isCurrent: true, sort: ["date", "ASC"], range: [0, SHOWN] };
  const hires = useApi<Hire[]>("skipHires", query).data ?? [];
  if (!hires.length) return null;
  const showAll = hires.length > SHOWN && (
    <Button component={Link} to={pathTo.list("skipHires")}>
      {t("customerPickups.showAll")}
    </Button>
  );
  return (
    <Section title={t("skips.mine")} action={showAll}>
      <Columns least={300}>
        {hires.slice(0, SHOWN).map((hire) => (
          <SkipCard key={hire.id} hire={hire} />
        ))}
      </Columns>
    </Section>
  );
}

function SkipCard({ hire }: { hire: Hire }) {
  const { id, pickupPlace, service, skipNumber, deliveredOn } = hire;
  const since = deliveredOn && t("skips.since", { day: formatDay(deliveredOn) });
  return (
    <Stack
      role="group"
      aria-label={dotted(pickupPlace.name, service.name)}
      spacing={1}
      sx={{ maxWidth: 520, p: 1.5, border: 1, borderColor: "divider", borderRadius: 1 }}
    >
      <Box sx={{ display: "flex", justifyContent: "space-between", gap: 1 }}>
        <MuiLink component={Link} to={pathTo.show("skipHires", id)} sx={{ fontWeight: 600 }}>
          {pickupPlace.name}
        </MuiLink>
        <HireStateTag state={hire.state} />
      </Box>
      <Typography variant="body2" color="textSecondary">
        {dotted(service.name, skipNumber, since)}
      </Typography>
      {hire.nextJob ? <Waiting hire={hire} job={hire.nextJob} /> : <OneTap hire={hire} />}
    </Stack>
  );
}

function OneTap({ hire }: { hire: Hire }) {
  const date = useNextWorkday();
  const ask = useAction(async (action: Haul) => {
    await post(`skipHires/${hire.id}/jobs`, { action, date });
    showSuccess(t("usings.ordered"));
  });
  const hauls = haulsOffered(hire).filter((action) => action !== "empty");
  return (
    <>
      <Box sx={{ display: "flex", gap: 1 }}>
        {hauls.map((action) => (
          <Button
            key={action}
            fullWidth
            size="large"
            variant={action === "exchange" ? "contained" : "outlined"}
            // It stays off until the card has been read again.
            disabled={!date || ask.isPending || ask.isSuccess}
            onClick={() => ask.mutate(action)}
          >
            {t(`skips.ask.${action}`)}
          </Button>
        ))}
      </Box>
      <Typography variant="body2" color="textSecondary">
        {date && `${t("skips.weCome", { day: formatDayWithWeekday(date) })} · `}
        <MuiLink component={Link} to={pathTo.show("skipHires", hire.id)}>
          {t("skips.otherDay")}
        </MuiLink>
      </Typography>
    </>
  );
}

function Waiting({ hire, job }: { hire: Hire; job: NonNullable<Hire["nextJob"]> }) {
  const takeBack = useAction(() => post(`pickups/${job.id}/states`, { state: "cancelled" }));
  const isInTime = job.skipAction !== "deliver" && job.state === "planned" && job.date > today();
  return (
    <Row sx={{ justifyContent: "space-between" }}>
      <Typography sx={{ fontWeight: 600 }}>{nextJobInWords(hire)}</Typography>
      {isInTime && (
        <Button color="inherit" loading={takeBack.isPending} onClick={() => takeBack.mutate()}>
          {t("common.cancel")}
        </Button>
      )}
    </Row>
  );
}
