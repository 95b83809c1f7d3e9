// What every key and click goes through, before the thing that it is meant for.
import { attempts } from "../game/store";
import { waitingCount } from "../game/turns";
import { bringBackEscaped } from "./escaped";
import { holdKeys } from "./held";

/** The key's letter, in lower case; on a layout without Latin letters, the one in its place. */
export function letterOf({ key, code }: KeyboardEvent): string {
  const isForeign = /^\P{ASCII}$/u.test(key) && /^Key[A-Z]$/.test(code);
  return (isForeign ? code.slice(3) : key).toLowerCase();
}

const COMPOSING = 229; // the `keyCode` of a key that an input method has taken

/** Enter, Escape and the arrows belong to an input method while it composes. */
function leaveToInputMethod(event: KeyboardEvent): void {
  const isCode = (event.target as Element).closest(".cm-editor"); // which sees to that itself
  if ((event.isComposing || event.keyCode === COMPOSING) && !isCode) event.stopPropagation();
}

let atFirstClick = { attempts: 0, waiting: 0, hadDialog: false };
let isSecondHalf = false;

/**
 * Once a click has changed the game, or opened or closed a dialog, something else may lie under the
 * pointer. So the rest of a double click is dropped, unless the button is one to press again and again.
 */
function dropSecondClick(event: MouseEvent): void {
  const hasDialog = document.querySelector("dialog") !== null;
  if (event.detail <= 1) {
    isSecondHalf = false;
    if (event.type === "click")
      atFirstClick = { attempts: attempts.count, waiting: waitingCount(), hadDialog: hasDialog };
    return;
  }
  if (event.type === "mousedown") {
    isSecondHalf =
      (attempts.count !== atFirstClick.attempts ||
        waitingCount() !== atFirstClick.waiting ||
        hasDialog !== atFirstClick.hadDialog) &&
      !(event.target as Element).closest("[data-repeats]");
  }
  if (!isSecondHalf) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Chromium has one history for all boxes, and would go on to undo typing in another. */
function keepUndoInItsBox(): void {
  let box: EventTarget | null = null;
  addEventListener("keydown", ({ target }) => (box = target), true);
  addEventListener("pointerdown", ({ target }) => (box = target), true);
  addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history") && event.target !== box) event.preventDefault();
  });
}

function undoEscape(event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && letterOf(event) === "z";
  const isElsewhere = (event.target as Element).closest('dialog, [type="search"]');
  if (isUndo && !event.altKey && !isElsewhere && bringBackEscaped()) event.preventDefault();
}

export function guardInput(): void {
  holdKeys();
  addEventListener("keydown", undoEscape, true);
  addEventListener("keydown", leaveToInputMethod, true);
  for (const type of ["mousedown", "click", "dblclick"] as const)
    addEventListener(type, dropSecondClick, true);
  keepUndoInItsBox();
}
