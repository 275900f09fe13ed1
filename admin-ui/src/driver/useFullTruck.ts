import { useState } from "react";
import { read, write } from "./storage";

/** Whether the driver has reported a full truck on that date's route and not unloaded since. It outlasts a reload. */
export function useFullTruck(userId: number, date: string) {
  const name = `full:${userId}`;
  const [fullOn, setFullOn] = useState(() => read(name));
  function change(isFull: boolean) {
    const day = isFull ? date : null;
    write(name, day);
    setFullOn(day);
  }
  return [fullOn === date, change] as const;
}
