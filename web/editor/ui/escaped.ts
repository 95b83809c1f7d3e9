// Typing that Esc has taken back. Until something else is changed, Ctrl+Z undoes that Esc.
import { attempts, preview, tell } from "../game/store";
import { drop, save, type Typing, update } from "../game/typing";

let escaped: { typing: Typing; box: HTMLElement; attempts: number } | undefined;

export function takeBack(typing: Typing): void {
  const box = document.activeElement as HTMLElement;
  const isLost = typing.state !== "saving" && typing.text !== typing.was;
  escaped = isLost ? { typing, box, attempts: attempts.count } : undefined;
  drop(typing);
}

export function forgetEscaped(): void {
  escaped = undefined;
}

/** False if there is nothing to bring back. */
export function bringBackEscaped(): boolean {
  if (escaped?.attempts !== attempts.count) return false;
  const { typing, box } = escaped;
  forgetEscaped();
  if (box.isConnected) {
    update(typing, { state: "open", clashes: undefined });
    if (typing.change) preview(typing.change);
    box.focus();
  } else {
    save(Object.assign(typing, { field: undefined }));
    tell(`Brought back what you typed in “${typing.label}”.`);
  }
  return true;
}
