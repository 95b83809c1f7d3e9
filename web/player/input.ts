// Passes keys, pointers and pads to the view.
import type { Engine, Pointer } from "./engine";

enum PointerAction {
  Move,
  Down,
  Up,
}

const MOUSE = 0;
const MOUSE_RIGHT = 1;
const FIRST_FINGER = 2;
const PAD_BUTTON_COUNT = 16;
const PAD_UP = 1 << 12;
const PAD_DOWN = 1 << 13;
const DEAD_ZONE = 0.3;

const KEY_NAMES: Record<string, string> = {
  ShiftLeft: "Left Shift",
  ShiftRight: "Right Shift",
  ControlLeft: "Left Ctrl",
  ControlRight: "Right Ctrl",
  AltLeft: "Left Alt",
  AltRight: "Right Alt",
  NumpadEnter: "Enter",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Slash: "/",
};

/** As qs_view_key wants it. Shift doesn't turn 1 into !. */
export function keyName({ key, code, shiftKey }: KeyboardEvent): string {
  if ((shiftKey ? /^[a-z]$/i : /^[!-~]$/).test(key)) return key.toUpperCase();
  return KEY_NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "");
}

export class Input {
  /** From the last poll: whether a button is down, and how fast to scroll down, from -1 to 1. */
  isPadInUse = false;
  scrolling = 0;

  /** By their codes: a key must come up under the name with which it went down. */
  private heldKeys = new Map<string, string>();
  /** Where each finger is in the list gives its number. */
  private fingers: (number | undefined)[] = [];
  private pads = new Set<number>();

  constructor(
    private engine: Engine,
    private view: Pointer,
  ) {}

  /** True if the view had a use for it. Shortcuts are left to the browser. */
  keyDown(event: KeyboardEvent): boolean {
    const isShortcut =
      event.metaKey ||
      (event.ctrlKey && event.key !== "Control") ||
      (event.altKey && event.key !== "Alt");
    if (isShortcut || event.isComposing) return false;
    const name = this.heldKeys.get(event.code) ?? keyName(event);
    this.heldKeys.set(event.code, name);
    return this.key(name, true);
  }

  keyUp({ code }: KeyboardEvent): void {
    const name = this.heldKeys.get(code);
    if (name) this.key(name, false);
    this.heldKeys.delete(code);
  }

  releaseKeys(): void {
    for (const name of this.heldKeys.values()) this.key(name, false);
    this.heldKeys.clear();
  }

  /** Of the canvas. */
  pointer(event: PointerEvent): void {
    const action =
      { pointermove: PointerAction.Move, pointerdown: PointerAction.Down }[event.type] ??
      PointerAction.Up;
    const mouseButton = event.button === 2 ? MOUSE_RIGHT : MOUSE;
    const pointer =
      event.pointerType === "mouse" ? mouseButton : this.finger(event.pointerId, action);
    const [x, y] = [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
    if (pointer !== undefined) this.engine.c.qs_view_pointer(this.view, pointer, action, x, y);
  }

  /** A finger is on a page. The view then names its buttons, and shows them, for fingers. */
  noteTouch(): void {
    for (const action of [PointerAction.Down, PointerAction.Up]) {
      this.engine.c.qs_view_pointer(this.view, FIRST_FINGER + this.fingers.length, action, -1, -1);
    }
  }

  /** True if any pad is or was plugged in. Up and down scroll while there is text that way. */
  pollPads(hasTextAhead: (step: number) => boolean): boolean {
    const gone = this.pads;
    this.pads = new Set();
    this.isPadInUse = false;
    this.scrolling = 0;
    for (const pad of readPads()) {
      const buttons = pad.buttons
        .slice(0, PAD_BUTTON_COUNT)
        .reduce((bits, button, index) => bits | (Number(button.pressed) << index), 0);
      const [x = 0, y = 0, , rightY = 0] = pad.axes;
      const step =
        buttons & PAD_DOWN || y > DEAD_ZONE ? 1 : buttons & PAD_UP || y < -DEAD_ZONE ? -1 : 0;
      if (step !== 0 && hasTextAhead(step)) {
        this.scrolling = step / 2;
        this.engine.c.qs_view_pad(this.view, pad.index, buttons & ~(PAD_UP | PAD_DOWN), 0, 0);
      } else {
        this.engine.c.qs_view_pad(this.view, pad.index, buttons, x, y);
      }
      this.isPadInUse ||= buttons !== 0;
      if (pad.mapping === "standard" && Math.abs(rightY) > DEAD_ZONE) this.scrolling = rightY;
      this.pads.add(pad.index);
      gone.delete(pad.index);
    }
    for (const index of gone) this.engine.c.qs_view_unplug(this.view, index);
    return this.pads.size + gone.size > 0;
  }

  private key(name: string, isDown: boolean): boolean {
    return this.engine.lend(name, (key) => this.engine.c.qs_view_key(this.view, key, isDown)) !== 0;
  }

  private finger(id: number, action: PointerAction): number | undefined {
    if (action === PointerAction.Down)
      this.fingers[[...this.fingers, undefined].indexOf(undefined)] = id;
    const place = this.fingers.indexOf(id);
    if (place < 0) return undefined;
    if (action === PointerAction.Up) this.fingers[place] = undefined;
    return FIRST_FINGER + place;
  }
}

function readPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // in a frame that isn't allowed pads, or over plain HTTP
  }
}
