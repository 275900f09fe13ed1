import { Typography } from "@mui/material";
import { t, type Key } from "../../i18n/catalogue";
import { drawing } from "../invented/pictures";
import { BareLayout } from "../shell/BareLayout";
import { titleAt } from "../widgets/format";
import { Picture } from "../widgets/layout";
import { LinkButton } from "../widgets/links";

const HOME: { to: string; label: Key } = { to: "/dashboard/analytics", label: "samples.misc.home" };

function pageOf(link: string, explanation: Key, picture: string, wayOut = HOME) {
  return function MiscPage() {
    return (
      <BareLayout title={titleAt(link)}>
        <Picture src={picture} sx={{ borderRadius: 1 }} />
        <Typography>{t(explanation)}</Typography>
        <LinkButton {...wayOut} />
      </BareLayout>
    );
  };
}

const HOURGLASS = drawing("M6 3h12M6 21h12M7 3v4l10 10v4M17 3v4L7 17v4", 0);
const PADLOCK = drawing("M5 11h14v10H5zM8 11V7a4 4 0 018 0v4M12 15v2", 4);
const CONE = drawing("M3 21h18M6 21l5-18h2l5 18M9 10h6M8 15h8", 2);
const SIGNPOST = drawing("M12 3v2M12 11v10M8 21h8M5 5h12l3 3-3 3H5z", 1);

export const ComingSoonPage = pageOf("/misc/coming-soon", "samples.misc.comingSoon", HOURGLASS);
export const NotAuthorizedPage = pageOf(
  "/misc/not-authorized",
  "samples.misc.notAuthorized",
  PADLOCK,
  {
    to: "/access-control",
    label: "samples.misc.changeRole",
  },
);
export const MaintenancePage = pageOf("/misc/maintenance", "samples.misc.maintenance", CONE);
export const ErrorPage = pageOf("/misc/error", "samples.misc.error", SIGNPOST);
