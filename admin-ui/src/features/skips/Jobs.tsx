import { Button } from "@mui/material";
import { post } from "../../api/client";
import { today } from "../../api/installation";
import { hasPermission, seesOffice } from "../../api/rights";
import type { Api } from "../../api/types";
import { RecordLink } from "../../crud/fields/references";
import { Loaded, Section } from "../../crud/Page";
import { PlainTable } from "../../crud/PlainTable";
import { Row } from "../../crud/Row";
import { Tag } from "../../crud/Tag";
import { useAction, useApi } from "../../crud/useApi";
import { t } from "../../i18n/catalogue";
import { formatDayWithWeekday } from "../../i18n/format";
import { AssignDriver, CancelOrder } from "../pickups/actions";
import { FollowUp } from "../pickups/FollowUp";
import { StateTags } from "../pickups/StateTags";

type Job = Api["Pickup"];

export function Jobs({ record }: { record: Api["SkipHire"] }) {
  const query = useApi<Job[]>("pickups", { skipHireId: record.id, sort: ["date", "ASC"] });
  return (
    <Section title={t("skips.jobs")}>
      <Loaded query={query}>
        {(jobs) => (
          <PlainTable
            label={t("skips.jobs")}
            rows={jobs}
            columns={[
              {
                label: "skips.job",
                show: ({ id, skipAction }) => (
                  <RecordLink resource="pickups" id={id}>
                    {t(`skipJobs.actions.${skipAction!}`)}
                  </RecordLink>
                ),
              },
              { label: "common.date", show: ({ date }) => formatDayWithWeekday(date) },
              seesOffice() && { label: "common.driver", show: driverOf },
              seesOffice() && { label: "skips.brought", show: ({ skipNumber }) => skipNumber },
              {
                label: "pickups.state",
                show: (job) => (
                  <Row sx={{ justifyContent: "space-between" }}>
                    <span>
                      <StateTags {...job} />
                    </span>
                    <Row>
                      <JobActions job={job} />
                    </Row>
                  </Row>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

const driverOf = ({ driver, state }: Job) =>
  driver?.fullname ??
  (state === "planned" && <Tag label={t("pickups.unassigned")} tone="warning" />);

function JobActions({ job }: { job: Job }) {
  const finish = useAction(() => post(`pickups/${job.id}/states`, { state: "done" }));
  const isOffice = hasPermission("schedule");
  if (job.state === "failed") return isOffice && !job.isClosed && <FollowUp ids={[job.id]} />;
  if (job.state !== "planned") return null;
  return (
    <>
      {isOffice && job.date <= today() && (
        <Button size="small" loading={finish.isPending} onClick={() => finish.mutate()}>
          {t("skips.markDone")}
        </Button>
      )}
      {isOffice && <AssignDriver selection={{ ids: [job.id] }} count={1} isQuiet />}
      {job.skipAction !== "deliver" && <CancelOrder pickup={job} isQuiet />}
    </>
  );
}
