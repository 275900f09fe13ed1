import { useState } from "react";
import type { Api } from "../api/types";
import { stopState } from "../ui/stops";

type Stop = Api["Stop"];

const openExpressIds = (stops: Stop[]) =>
  stops.flatMap(({ pickups }) =>
    pickups.filter((each) => each.isExpress && each.state === "planned").map(({ id }) => id),
  );

/** The stop on top: the first open one, or the one that the driver tapped, until a new express pickup comes. */
export function useCurrentStop(stops: Stop[]) {
  const [choice, setChoice] = useState<{ stopId: Stop["id"]; knownExpressIds: number[] }>();
  const expressIds = openExpressIds(stops);
  if (choice && expressIds.some((id) => !choice.knownExpressIds.includes(id))) setChoice(undefined);
  const chosen = choice && stops.find(({ id }) => id === choice.stopId);
  const choose = (stop?: Stop) =>
    setChoice(stop && { stopId: stop.id, knownExpressIds: expressIds });
  return [chosen ?? stops.find((stop) => stopState(stop) === "planned"), choose] as const;
}
