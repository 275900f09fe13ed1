import { useState } from "react";
import { today } from "../api/installation";
import { read, write } from "./storage";

/** Whether the driver has reported a full truck today and not unloaded since. It outlasts a reload. */
export function useFullTruck(userId: number) {
  const name = `full:${userId}`;
  const [fullOn, setFullOn] = useState(() => read(name));
  function change(isFull: boolean) {
    const day = isFull ? today() : null;
    write(name, day);
    setFullOn(day);
  }
  return [fullOn === today(), change] as const;
}
