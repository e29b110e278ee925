export function isDialogOpen(): boolean {
  return document.querySelector("dialog[open]") !== null;
}

/** Whether a key press belongs to a field or a dialog. */
export function keysAreTaken(): boolean {
  // Not `:focus`, which in WebKit matches nothing while it thinks that the window is in the background.
  const typing = document.activeElement?.matches("input:not([type=radio]), textarea, select");
  return typing || isDialogOpen();
}
