import { useCallback, useEffect, useState } from "react";
import { getPage } from "../api/client";
import { messageOf } from "../api/problem";
import { TABS, type Api } from "../api/types";
import { t } from "../i18n/catalogue";
import { dotted, formatDayWithWeekday } from "../i18n/format";
import { useReloadOnNews } from "../ui/notifications";
import { workOf } from "../ui/stops";

const PAGE = 100;

export default function PickupList({ tab }: { tab: keyof typeof TABS }) {
  const [count, setCount] = useState(PAGE);
  const [page, setPage] = useState<{ rows: Api["Pickup"][]; total: number }>();
  const [failure, setFailure] = useState<string>();

  const reload = useCallback(() => {
    const query = {
      tab: TABS[tab],
      sort: ["date", tab === "PAST" ? "DESC" : "ASC"],
      range: [0, count - 1],
    };
    getPage<Api["Pickup"]>("pickups", query).then(setPage, (error) => setFailure(messageOf(error)));
  }, [tab, count]);
  useEffect(reload, [reload]);
  useReloadOnNews(reload);

  if (!page)
    return (
      <p className="notice" role="status">
        {failure ?? t("common.loading")}
      </p>
    );
  if (!page.total) return <p className="notice">{t("pickupList.noPickups")}</p>;
  return (
    <>
      <ol className="rows">
        {page.rows.map((pickup) => (
          <li key={pickup.id} className="row">
            <span className="what">
              <strong>{pickup.pickupPlace.name}</strong>
              <span className="muted">
                {dotted(formatDayWithWeekday(pickup.date), workOf(pickup, pickup.quantity))}
              </span>
            </span>
            {pickup.state !== "planned" && (
              <span className={`tag ${pickup.state}`}>{t(`states.${pickup.state}`)}</span>
            )}
          </li>
        ))}
      </ol>
      {page.rows.length < page.total && (
        <button className="button" onClick={() => setCount(count + PAGE)}>
          {t("pickupList.more")}
        </button>
      )}
    </>
  );
}
