// In an order that settles it, since each browser also names those that it descends from.
const BROWSERS = ["Edg", "Firefox", "Chrome", "Safari"];
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];
export const deviceOf = (agent: string) =>
  [BROWSERS, SYSTEMS]
    .flatMap((names) => names.find((name) => agent.includes(name))?.replace("Edg", "Edge") ?? [])
    .join(" · ") || agent;
