import type { Api } from "../api/types";

/** A stop is open while any of its pickups is, and has failed if any has. */
export function stopState({ pickups }: { pickups: Pick<Api["StopPickup"], "state">[] }) {
  return (["planned", "failed"] as const).find((state) => pickups.some((pickup) => pickup.state === state)) ?? "done";
}
