/** Preferences are a convenience, so a browser that blocks storage simply forgets them. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`rollwright.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`rollwright.${key}`, value);
  } catch {
    // The preference still holds until the page closes.
  }
}
