import { Button, ButtonGroup } from "@mui/material";
import { t } from "../../i18n/catalogue";
import { Muted } from "../widgets/layout";
import { ABILITIES, credentialsOf } from "./data";

export function RoleButtons({ logIn }: { logIn(credentials: Record<string, string>): unknown }) {
  return (
    <div>
      <Muted gutterBottom>{t("samples.login.tryAs")}</Muted>
      <ButtonGroup fullWidth aria-label={t("samples.login.tryAs")}>
        {Object.keys(ABILITIES).map((role) => (
          <Button key={role} onClick={() => logIn(credentialsOf(role))}>
            {role}
          </Button>
        ))}
      </ButtonGroup>
    </div>
  );
}
