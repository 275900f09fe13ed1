import { Avatar } from "@mui/material";
import { useNavigate } from "react-router";
import { t } from "../../i18n/catalogue";
import { IconAction } from "../widgets/controls";
import { useSession } from "./useSession";

export function AccountButton() {
  const navigate = useNavigate();
  const { user } = useSession();
  return (
    <IconAction
      label={`${t("samples.login.account")}: ${user?.username ?? t("samples.login.guest")}`}
      size="small"
      onClick={() => navigate("/access-control")}
    >
      <Avatar src={user?.avatar ?? undefined} alt="" sx={{ width: 30, height: 30 }} />
    </IconAction>
  );
}
