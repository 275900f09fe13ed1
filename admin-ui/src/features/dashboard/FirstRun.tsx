import CheckCircle from "@mui/icons-material/CheckCircle";
import { Avatar, Box, Button, ListItemButton, ListItemIcon, ListItemText } from "@mui/material";
import { useId } from "react";
import { useStore } from "react-admin";
import { Link } from "react-router";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { forThisUser, pathTo } from "../../crud/descriptor";
import { Section } from "../../crud/Page";
import { t } from "../../i18n/catalogue";

type Setup = Api["Dashboard"]["setup"];

interface Step {
  name: keyof Setup;
  to: string;
  shownIf(): boolean;
}

const STEPS: Step[] = [
  { name: "company", to: "/company", shownIf: () => can("update", "company") },
  { name: "yard", to: pathTo.create("depots"), shownIf: () => can("create", "depots") },
  { name: "plans", to: "/import", shownIf: () => can("start", "imports") },
  // After the file, because the map is cut to the towns that it names.
  { name: "map", to: "/roads", shownIf: () => can("upload", "roads") },
  { name: "drivers", to: pathTo.create("drivers"), shownIf: () => can("create", "users") },
  // After the file too, because a vehicle names the services that it carries.
  { name: "vehicle", to: pathTo.create("vehicles"), shownIf: () => can("create", "vehicles") },
  { name: "route", to: "/board", shownIf: () => can("plan", "routes") },
  { name: "prices", to: pathTo.list("services"), shownIf: () => can("update", "services") },
];

/** The way from an empty installation to its first planned day. */
export function FirstRun({ setup }: { setup: Setup }) {
  const [isHidden, setHidden] = useStore("firstRun.isHidden", false);
  const id = useId();
  const steps = forThisUser(STEPS);
  const next = steps.find(({ name }) => !setup[name]);
  if (!next || isHidden) return null;
  // The last step must not push the day's work off the screen.
  const isLast = steps.filter(({ name }) => !setup[name]).length === 1;
  return (
    <Section
      title={t("dashboard.setup")}
      action={
        <Button color="inherit" onClick={() => setHidden(true)}>
          {t("dashboard.hideSetup")}
        </Button>
      }
    >
      <Box sx={{ columns: "380px 2" }}>
        {(isLast ? [next] : steps).map(({ name, to }) => (
          <ListItemButton
            key={name}
            component={Link}
            to={to}
            selected={name === next.name}
            aria-labelledby={setup[name] ? undefined : `${id}-${name}`}
            aria-current={name === next.name ? "step" : undefined}
            sx={{ borderRadius: 1, breakInside: "avoid" }}
          >
            <ListItemIcon>
              {setup[name] ? (
                <CheckCircle color="success" titleAccess={t("dashboard.stepDone")} />
              ) : (
                <Avatar
                  aria-hidden
                  sx={{
                    width: 24,
                    height: 24,
                    fontSize: 13,
                    bgcolor: name === next.name ? "primary.main" : "action.selected",
                    color: name === next.name ? "primary.contrastText" : "text.primary",
                  }}
                >
                  {steps.findIndex((step) => step.name === name) + 1}
                </Avatar>
              )}
            </ListItemIcon>
            <ListItemText
              slotProps={{ primary: { id: `${id}-${name}` } }}
              primary={t(`dashboard.steps.${name}`)}
              secondary={t(`dashboard.stepHints.${name}`)}
              sx={{ color: setup[name] ? "text.secondary" : undefined }}
            />
          </ListItemButton>
        ))}
      </Box>
    </Section>
  );
}
