import { Alert, Box, Button, Stack } from "@mui/material";
import { useMutation } from "@tanstack/react-query";
import { useFormContext, useWatch } from "react-hook-form";
import { get } from "../../api/client";
import { installation } from "../../api/installation";
import { errorKey, messageOf, Problem } from "../../api/problem";
import { can, canSet } from "../../api/rights";
import type { Api } from "../../api/types";
import type { InputProps } from "../../crud/descriptor";
import { Line } from "../../crud/fields";
import { t } from "../../i18n/catalogue";
import { dotted, formatDay } from "../../i18n/format";

type Business = Api["Business"];

function failureOf(error: unknown) {
  const ofNumber = error instanceof Problem && error.errors.ico;
  return ofNumber ? t(errorKey(ofNumber)) : messageOf(error);
}

/** A customer's IČO, from which a click fills in what the state's register says. */
export function IcoInput(props: InputProps) {
  const { setValue, getValues } = useFormContext();
  const ico = String(useWatch({ name: props.source }) ?? "").replaceAll(/\s/g, "");
  const lookUp = useMutation({
    mutationFn: (asked: string) => get<Business>("ares", { ico: asked }),
    // What somebody has typed meanwhile, or earlier, goes only on their word.
    onSuccess: (found, asked) => {
      const isBlank = !["customerName", "street", "city", "dic"].some((name) => getValues(name));
      const isStillAsked = String(getValues(props.source)).replaceAll(/\s/g, "") === asked;
      if (isBlank && isStillAsked && !found.endedOn) fillIn(found);
    },
  });

  function fillIn({ name, ico, dic, street, city, postalCode, country }: Business) {
    const values = { customerName: name, ico, dic, street, city, postalCode, country };
    for (const [source, value] of Object.entries(values))
      if (canSet(source, "customers"))
        setValue(source, value ?? "", { shouldDirty: true, shouldValidate: true });
    lookUp.reset();
  }

  if (props.asFilter || !installation.asksAres || !can("read", "ares")) return <Line {...props} />;
  const isCurrent = lookUp.variables === ico;
  const found = isCurrent && lookUp.data;
  return (
    <Box>
      <Stack direction="row" sx={{ gap: 1, alignItems: "flex-start" }}>
        <Line {...props} />
        <Button
          variant="outlined"
          disabled={!/^\d{6,8}$/.test(ico)}
          loading={isCurrent && lookUp.isPending}
          onClick={() => lookUp.mutate(ico)}
          sx={{ flex: "none", height: 37 }}
        >
          {t("customers.askAres")}
        </Button>
      </Stack>
      {isCurrent && lookUp.isError && (
        <Alert severity="warning" sx={{ mb: 2 }}>
          {failureOf(lookUp.error)}
        </Alert>
      )}
      {found && (
        <Alert
          severity={found.endedOn ? "warning" : "info"}
          sx={{ mb: 2 }}
          action={
            <Button color="inherit" size="small" onClick={() => fillIn(found)}>
              {t("customers.takeAres")}
            </Button>
          }
        >
          {dotted(found.name, found.street, found.city, found.dic)}
          {found.endedOn && ` (${t("customers.endedOn", { day: formatDay(found.endedOn) })})`}
        </Alert>
      )}
    </Box>
  );
}
