import { useRef, useState } from "react";
import { randomKey } from "../api/keys";
import { messageOf } from "../ui/Form";
import { upload } from "./upload";

export type Query = Record<string, string>;

export interface Destination<Report> {
  url: string;
  previewQuery?: Query;
  prepare?: () => Promise<unknown>;
  onImported: (report: Report) => Promise<unknown>;
}

interface Import<Report> {
  read: { file: File; report: Report; done: boolean; choices: Query } | null;
  /** Choices whose preview is on its way. */
  wanted: Query | null;
  sending: { share: number; preview: boolean } | null;
  error: string | null;
  send: (file: File, preview: boolean, choices?: Query) => Promise<void>;
  choose: (file: File, choices: Query) => Promise<void>;
  startOver: () => void;
}

/** Sends a file for a preview or for good, and holds what the server made of it. */
export function useImport<Report>(
  { url, previewQuery, prepare, onImported }: Destination<Report>,
  onAccepted: () => void,
): Import<Report> {
  const [read, setRead] = useState<Import<Report>["read"]>(null);
  const [wanted, setWanted] = useState<Query | null>(null);
  const asked = useRef(0);
  const [sending, setSending] = useState<Import<Report>["sending"]>(null);
  const [error, setError] = useState<string | null>(null);
  // Kept until an import succeeds, so that trying again after a lost reply restores no second campaign.
  const keys = useRef(new Map<string, string>());

  function keyFor({ name, size, lastModified }: File): string {
    const file = `${name} ${size} ${lastModified}`;
    const key = keys.current.get(file) ?? randomKey();
    keys.current.set(file, key);
    return key;
  }

  function address(preview: boolean, choices: Query): string {
    const query = new URLSearchParams({ ...(preview && previewQuery), ...choices, preview: String(preview) });
    return `${url}${url.includes("?") ? "&" : "?"}${query}`;
  }

  /** The old preview stays meanwhile, and with it the control that has the focus. */
  async function choose(file: File, choices: Query): Promise<void> {
    const own = ++asked.current;
    setWanted(choices);
    setError(null);
    try {
      const report = await upload<Report>(address(true, choices), file, () => {});
      if (own === asked.current) setRead((old) => old && { file, report, done: false, choices });
    } catch (failure) {
      if (own === asked.current) setError(messageOf(failure));
    }
    if (own === asked.current) setWanted(null);
  }

  async function send(file: File, preview: boolean, choices: Query = {}): Promise<void> {
    if (sending) return;
    asked.current += 1;
    setWanted(null);
    setError(null);
    setSending({ share: 0, preview });
    if (preview) setRead(null);
    try {
      await prepare?.();
      const progress = (share: number): void => setSending({ share, preview });
      const report = await upload<Report>(
        address(preview, choices),
        file,
        progress,
        preview ? undefined : keyFor(file),
      );
      if (!preview) {
        keys.current.clear();
        onAccepted();
        await onImported(report);
      }
      setRead({ file, report, done: !preview, choices });
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      setSending(null);
    }
  }

  return { read, wanted, sending, error, send, choose, startOver: () => setRead(null) };
}
