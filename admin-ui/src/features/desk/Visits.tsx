import PhotoCamera from "@mui/icons-material/PhotoCameraOutlined";
import { Box, Dialog, IconButton, Typography } from "@mui/material";
import { useState } from "react";
import type { Api } from "../../api/types";
import { pathTo } from "../../crud/descriptor";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";
import { dotted, formatDayWithWeekday } from "../../i18n/format";
import { useArrival } from "../pickups/Arrival";
import { Photo } from "../pickups/Photo";
import { outcomeOf } from "../pickups/reportText";
import { StateTags } from "../pickups/StateTags";
import { LinkedRow } from "./LinkedRow";

type Visit = Api["CustomerVisit"];

interface Props {
  title: string;
  empty: string;
  visits: Visit[];
  namesPlaces: boolean;
}

export function Visits({ title, empty, visits, namesPlaces }: Props) {
  return (
    <Section title={title}>
      {visits.map((visit) => (
        <VisitRow key={visit.pickup.id} {...visit} namesPlace={namesPlaces} />
      ))}
      {!visits.length && <Typography color="textSecondary">{empty}</Typography>}
    </Section>
  );
}

function VisitRow({ pickup, photoId, note, namesPlace }: Visit & { namesPlace: boolean }) {
  const arrival = useArrival(pickup);
  return (
    <Box sx={{ display: "flex", alignItems: "center", gap: 1 }}>
      <LinkedRow
        to={pathTo.show("pickups", pickup.id)}
        primary={dotted(
          arrival ?? formatDayWithWeekday(pickup.date),
          namesPlace && pickup.pickupPlace.name,
        )}
        secondary={dotted(outcomeOf(pickup), note, pickup.driver?.fullname)}
      >
        <StateTags {...pickup} />
      </LinkedRow>
      {photoId !== null && <PhotoButton id={photoId} />}
    </Box>
  );
}

function PhotoButton({ id }: { id: number }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton aria-label={t("common.photo")} color="primary" onClick={() => setOpen(true)}>
        <PhotoCamera fontSize="small" />
      </IconButton>
      <Dialog open={isOpen} onClose={() => setOpen(false)} maxWidth="md">
        <Photo id={id} />
      </Dialog>
    </>
  );
}
