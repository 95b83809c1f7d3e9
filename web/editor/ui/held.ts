// What is made gets its field, and the focus, only once the server has saved it. Keys that are
// pressed meanwhile are meant for that field, so they are held, and then pressed there in order.
import { attempts, tell } from "../game/store";
import { afterSaves } from "../game/turns";

const held: KeyboardEvent[] = [];
const waits = new Set<object>();
let isPressing = false;

const isCharacter = (event: KeyboardEvent) =>
  [...event.key].length === 1 &&
  (!(event.ctrlKey || event.metaKey) || event.getModifierState("AltGraph"));

const isTyping = (event: KeyboardEvent) =>
  isCharacter(event) || /^(Enter|Tab|Backspace|Delete|Arrow\w+)$/.test(event.key);

function tabFrom(element: Element, step: number): void {
  const all = (element.closest("dialog") ?? document).querySelectorAll<HTMLElement>("*");
  const stops = [...all].filter(
    (stop) => stop === element || (stop.tabIndex >= 0 && stop.checkVisibility()),
  );
  const next = stops[stops.indexOf(element as HTMLElement) + step];
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

/** A key that the page presses does nothing by itself. False if nothing took it. */
function press(event: KeyboardEvent): boolean {
  const target = document.activeElement ?? document.body;
  const { key } = event;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event))) return true;
  if (key === "Tab") tabFrom(target, event.shiftKey ? -1 : 1);
  if (!target.matches(":read-write")) return false;
  if (isCharacter(event)) document.execCommand("insertText", false, key);
  else if (key === "Backspace") document.execCommand("delete");
  else if (key === "Delete") document.execCommand("forwardDelete");
  else if (key === "Enter" && target instanceof HTMLInputElement) target.form?.requestSubmit();
  else if (key === "Enter" && !event.ctrlKey && !event.metaKey)
    document.execCommand("insertLineBreak");
  return true;
}

function reportStray(events: KeyboardEvent[]): void {
  const text = events.map((event) => (isCharacter(event) ? event.key : "")).join("");
  if (text.trim()) tell(`There was no field for what you typed meanwhile: “${text}”`, true);
}

/** A key may make something else, for which the rest then wait. */
async function pressHeld(): Promise<void> {
  if (isPressing) return;
  isPressing = true;
  const stray: KeyboardEvent[] = [];
  while (held.length > 0 && waits.size === 0) {
    await new Promise((drawn) => setTimeout(drawn));
    const event = waits.size === 0 ? held.shift() : undefined;
    if (event && !press(event)) stray.push(event);
  }
  isPressing = false;
  reportStray(stray);
}

/** Until `make` is done, and its edits are saved and shown. It gives false if it made nothing. */
export async function holdKeysFor(make: () => unknown): Promise<void> {
  const wait = {};
  const { failure } = attempts;
  let isRefused = false;
  waits.add(wait);
  try {
    isRefused = (await make()) === false;
  } finally {
    afterSaves(() => {
      if (!waits.delete(wait)) return;
      if (isRefused || (attempts.failure && attempts.failure !== failure))
        reportStray(held.splice(0));
      pressHeld();
    });
  }
}

function hold(event: KeyboardEvent): void {
  const isHolding = waits.size > 0 || held.length > 0;
  if (!isHolding || !event.isTrusted || event.isComposing || !isTyping(event)) return;
  event.preventDefault(); // also of a space's release, which presses a button
  event.stopImmediatePropagation();
  const isSecondEnter = event.key === "Enter" && held.length === 0;
  if (event.type === "keydown" && !isSecondEnter) held.push(event);
}

export function holdKeys(): void {
  addEventListener("keydown", hold, true);
  addEventListener("keyup", (event) => event.key === " " && hold(event), true);
  // The designer has gone on to something else, unless this is the rest of a double click.
  addEventListener("mousedown", ({ detail }) => detail < 2 && !held[0] && waits.clear(), true);
}
