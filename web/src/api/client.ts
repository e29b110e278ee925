import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Problem } from "./types";

export const api = createClient<paths>();

/** The server understood the request and said no. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** No answer came, so the request may or may not have happened. */
export class Unreachable extends Error {
  constructor() {
    super("The server isn't answering. Check your connection and try again.");
  }
}

type Reply<T> = Promise<{ data?: T; error?: unknown; response: Response }>;

function isProblem(value: unknown): value is Problem {
  return typeof value === "object" && value !== null && "code" in value && "detail" in value;
}

export async function unwrap<T>(reply: Reply<T>): Promise<T> {
  const { data, error, response } = await reply.catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return data as T;
  throw isProblem(error) ? new Refusal(error) : new Unreachable();
}

export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}

/** `crypto.randomUUID` is withheld over plain HTTP; `getRandomValues` is not. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const RETRY_DELAYS_MS = [300, 1200];

/** Retries under one idempotency key, so that a tap on a bad network happens once or fails visibly. */
export async function once<T>(send: (headers: Record<string, string>) => Reply<T>): Promise<T> {
  const headers = { "Idempotency-Key": randomKey() };
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await unwrap(send(headers));
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return unwrap(send(headers));
}
