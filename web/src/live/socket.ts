import type { LiveMessage } from "../api/types";

const SILENCE_MS = 40_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

interface Listener {
  onMessage: (message: LiveMessage) => void;
  onDrop: () => void;
}

/** Follows a campaign from `after` through drops and sleep, until the returned function is called. */
export function follow(campaignId: string, after: number, listener: Listener): () => void {
  let socket: WebSocket | null = null;
  let timer: number | undefined;
  let retryMs = FIRST_RETRY_MS;
  // Only the socket moves this: a reply to our own roll may overtake someone else's entry.
  let seq = after;

  function schedule(step: () => void, delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(step, delayMs);
  }

  function hangUp(): void {
    clearTimeout(timer);
    if (!socket) return;
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function dropped(): void {
    hangUp();
    listener.onDrop();
    schedule(connect, retryMs);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  function receive(event: MessageEvent<string>): void {
    const message: LiveMessage = JSON.parse(event.data);
    retryMs = FIRST_RETRY_MS;
    schedule(dropped, SILENCE_MS);
    if (message.type === "entry") seq = message.entry.seq;
    if (message.type === "revoked") stop();
    listener.onMessage(message);
  }

  function connect(): void {
    hangUp();
    socket = new WebSocket(
      `${location.origin.replace(/^http/, "ws")}/api/campaigns/${campaignId}/live?after=${seq}`,
    );
    socket.onmessage = receive;
    socket.onclose = dropped;
    schedule(dropped, SILENCE_MS);
  }

  // After sleep a dead socket can still look open, so it is replaced without asking.
  function wake(): void {
    if (document.visibilityState === "visible") connect();
  }

  function stop(): void {
    hangUp();
    document.removeEventListener("visibilitychange", wake);
    window.removeEventListener("online", wake);
  }

  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  connect();
  return stop;
}
