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
const FIRST_DIRECTION_BUTTON = 12;
const PAD_UP = 1 << FIRST_DIRECTION_BUTTON;
const PAD_DOWN = PAD_UP << 1;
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

function placeName(code: string): string {
  return KEY_NAMES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "");
}

/** As qs_view_key wants it. Shift doesn't turn / into ?, nor a layout 1 into &. */
export function keyName({ key, code, shiftKey }: KeyboardEvent): string {
  const goesByCharacter = !/^Digit/.test(code) && (shiftKey ? /^[a-z]$/i : /^[!-~]$/).test(key);
  return goesByCharacter ? key.toUpperCase() : placeName(code);
}

interface Layout {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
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
  /** For each pad, a bit for each axis that has been seen at rest in its middle. */
  private centred = new Map<number, number>();

  constructor(
    private engine: Engine,
    private view: Pointer,
  ) {
    // Where a browser won't tell the layout, each key tells its own place when it is pressed.
    (navigator as Layout).keyboard?.getLayoutMap().then(
      (layout) => {
        for (const [code, key] of layout) this.label(code, keyName({ key, code } as KeyboardEvent));
      },
      () => {},
    );
  }

  /** True if the view had a use for it. Shortcuts are left to the browser. */
  keyDown(event: KeyboardEvent): boolean {
    const isShortcut =
      event.metaKey ||
      (event.ctrlKey && event.key !== "Control") ||
      (event.altKey && event.key !== "Alt");
    if (isShortcut || event.isComposing) return false;
    const name = this.heldKeys.get(event.code) ?? keyName(event);
    this.heldKeys.set(event.code, name);
    if (!event.shiftKey) this.label(event.code, name);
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
      const { buttons, x, y, rightY } = this.readPad(pad);
      const step =
        buttons & PAD_DOWN || y > DEAD_ZONE ? 1 : buttons & PAD_UP || y < -DEAD_ZONE ? -1 : 0;
      if (step !== 0 && hasTextAhead(step)) {
        this.scrolling = step / 2;
        this.engine.c.qs_view_pad(this.view, pad.index, buttons & ~(PAD_UP | PAD_DOWN), 0, 0);
      } else {
        this.engine.c.qs_view_pad(this.view, pad.index, buttons, x, y);
      }
      this.isPadInUse ||= buttons !== 0;
      if (Math.abs(rightY) > DEAD_ZONE) this.scrolling = rightY;
      this.pads.add(pad.index);
      gone.delete(pad.index);
    }
    for (const index of gone) {
      this.engine.c.qs_view_unplug(this.view, index);
      this.centred.delete(index);
    }
    return this.pads.size + gone.size > 0;
  }

  /**
   * Without the standard mapping, the first two axes may be triggers or a hat, which rest at one
   * end, and the later buttons may be anything. So an axis counts only once it has been in its
   * middle, and none of the buttons is taken for a direction.
   */
  private readPad(pad: Gamepad): { buttons: number; x: number; y: number; rightY: number } {
    const isStandard = pad.mapping === "standard";
    const buttons = pad.buttons
      .slice(0, isStandard ? PAD_BUTTON_COUNT : FIRST_DIRECTION_BUTTON)
      .reduce((bits, button, index) => bits | (Number(button.pressed) << index), 0);
    let centred = this.centred.get(pad.index) ?? 0;
    const [x = 0, y = 0] = pad.axes.slice(0, 2).map((value, axis) => {
      if (Math.abs(value) < DEAD_ZONE) centred |= 1 << axis;
      return isStandard || centred & (1 << axis) ? value : 0;
    });
    this.centred.set(pad.index, centred);
    return { buttons, x, y, rightY: isStandard ? (pad.axes[3] ?? 0) : 0 };
  }

  private label(code: string, name: string): void {
    const { engine, view } = this;
    engine.lendTwo(placeName(code), name, (place, key) =>
      engine.c.qs_view_label_key(view, place, key),
    );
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
