import { Box, Button } from "@mui/material";
import { request } from "../../api/client";
import { can } from "../../api/rights";
import type { Api } from "../../api/types";
import { DialogButton } from "../../crud/form/DialogButton";
import { Columns, Section } from "../../crud/Page";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { Photo } from "../pickups/Photo";

const RESOURCE = "weighingPhotos";

export function TicketPhotos({ record }: { record: Api["Weighing"] }) {
  const query = { weighingId: record.id };
  const photos = useApi<Api["Photo"][]>(RESOURCE, query, { placeholderData: undefined }).data ?? [];
  const upload = useAction((body: File) => request(RESOURCE, { method: "POST", query, body }));
  const adding = can("upload", RESOURCE) && (
    <Button component="label" size="small" loading={upload.isPending}>
      {t("weighings.addPhoto")}
      <input
        hidden
        type="file"
        accept="image/jpeg,image/png,image/webp"
        value=""
        onChange={({ target }) => target.files?.[0] && upload.mutate(target.files[0])}
      />
    </Button>
  );
  if (!photos.length && !adding) return null;
  return (
    <Section title={t("weighings.photos")} action={adding}>
      <Columns>
        {photos.map(({ id }) => (
          <Box key={id} sx={{ display: "grid", gap: 0.5, justifyItems: "start" }}>
            <Photo id={id} resource={RESOURCE} />
            {can("delete", RESOURCE) && (
              <DialogButton
                label={t("photos.delete")}
                isDangerous
                button={{ variant: "text", size: "small" }}
                act={() => request(`${RESOURCE}/${id}`, { method: "DELETE" })}
              />
            )}
          </Box>
        ))}
      </Columns>
    </Section>
  );
}
