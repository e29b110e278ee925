export const KEY_HEADER = "Idempotency-Key";

/** After this, the same request is taken for a new wish: the same skill rolled again, say. */
const SAME_WISH_MS = 60_000;

/**
 * It begins with the time, so that the server's receipts land together in its index.
 * `crypto.randomUUID` is withheld over plain HTTP; `getRandomValues` is not.
 */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Date.now().toString(36) + Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Writes that may or may not have happened, by what they asked. */
const inDoubt = new Map<string, { key: string; until: number }>();

let onRepeat: (() => void) | undefined;

/** Tells when a fresh tap was taken for the retry of an earlier one, which its sender may not have meant. */
export function watchRepeats(listener: () => void): void {
  onRepeat = listener;
}

/**
 * Sends a write under an idempotency key. One that repeats a write whose answer was lost goes under that
 * one's key, so that trying again never does it twice.
 */
export async function sendKeyed(
  request: Request,
  send: (body?: ArrayBuffer) => Promise<Response>,
): Promise<Response> {
  const body = await request.arrayBuffer();
  const asked = `${request.method} ${request.url} ${new TextDecoder().decode(body)}`;
  for (const [other, { until }] of inDoubt) if (until < Date.now()) inDoubt.delete(other);
  const earlier = inDoubt.get(asked);
  const ownKey = request.headers.get(KEY_HEADER);
  const key = earlier?.key ?? ownKey ?? randomKey();
  request.headers.set(KEY_HEADER, key);

  let answered = false;
  try {
    // A request whose body has been read can't go without another, even if that was an empty file.
    const response = await send(request.bodyUsed ? body : undefined);
    // A connection can also break halfway through the answer.
    await response.clone().arrayBuffer();
    // A proxy that gave up waiting answers with a 5xx of its own.
    answered = response.status < 500;
    if (response.ok && ownKey && ownKey !== key) onRepeat?.();
    const goneAlready = earlier && request.method === "DELETE" && response.status === 404;
    return goneAlready ? new Response(null, { status: 204 }) : response;
  } finally {
    if (answered) inDoubt.delete(asked);
    else inDoubt.set(asked, { key, until: Date.now() + SAME_WISH_MS });
  }
}
