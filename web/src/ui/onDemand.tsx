import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { api, Unreachable, unwrap } from "../api/client";
import { offerReload, toastFailure } from "./Toasts";
import { useStable } from "./useStable";

const RETRY_MS = 3000;
const DOWNLOAD_TIMEOUT_MS = 30_000;

let probe: Promise<unknown> | undefined;

/** Asks before importing, since a browser may remember a failed import until the page is reloaded. */
async function download<T>(load: () => Promise<T>): Promise<T> {
  probe ??= unwrap(api.GET("/api/health")).finally(() => {
    probe = undefined;
  });
  await probe.catch((error: unknown) => {
    if (error instanceof Unreachable) throw error;
  });
  return Promise.race([load(), new Promise<never>((_, reject) => setTimeout(reject, DOWNLOAD_TIMEOUT_MS))]);
}

/**
 * A component whose code is fetched when it is first shown. Unlike React's `lazy`, it survives a failure.
 * Without a connection, one that has an `onClose` says so and closes, and any other waits for the server.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  Placeholder?: ComponentType<NoInfer<Props>>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;

  return function OnDemand(props: Props): ReactNode {
    const [Part, setPart] = useState(() => loaded);
    const [failures, setFailures] = useState(0);

    const fail = useStable((error: unknown): void => {
      const close = "onClose" in props && typeof props.onClose === "function" ? props.onClose : undefined;
      if (!(error instanceof Unreachable)) offerReload();
      else if (close) toastFailure(error);
      else setTimeout(() => setFailures(failures + 1), RETRY_MS);
      close?.();
    });

    useEffect(() => {
      if (Part) return;
      let wanted = true;
      download(load).then(
        (module) => {
          loaded = module.default;
          setPart(() => module.default);
        },
        (error: unknown) => wanted && fail(error),
      );
      return () => {
        wanted = false;
      };
    }, [Part, failures, fail]);

    const Shown = Part ?? Placeholder;
    return Shown && <Shown {...props} />;
  };
}
