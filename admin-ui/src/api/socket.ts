import { renewTokens } from "./client";
import { accessToken, storedUser } from "./session";

const MAX_RETRIES = 10;
const RETRY_DELAY_MS = 1000;

export interface Message {
  code: number;
  date?: string;
  fullname?: string;
  skipHireId?: number;
  skipAction?: "deliver" | "exchange" | "empty" | "remove";
  place?: string;
}

interface Listeners {
  onMessage(message: Message): void;
  onGiveUp(): void;
}

export function openSocket({ onMessage, onGiveUp }: Listeners) {
  let retries = 0;

  function resume() {
    if (retries <= MAX_RETRIES || document.hidden) return;
    retries = 0;
    connect();
  }

  function connect() {
    const token = accessToken();
    if (!token || storedUser()?.isGuest) return;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/notifications/ws`, [
      "aso",
      token,
    ]);
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      retries = 0;
    };
    socket.onmessage = (event) => onMessage(JSON.parse(event.data));
    socket.onclose = () => {
      if (++retries > MAX_RETRIES) return onGiveUp();
      // A browser does not say why a handshake failed, and an expired token is the usual cause.
      if (!hasOpened) renewTokens().catch(() => undefined);
      setTimeout(connect, RETRY_DELAY_MS);
    };
  }

  connect();
  addEventListener("online", resume);
  document.addEventListener("visibilitychange", resume);
}
