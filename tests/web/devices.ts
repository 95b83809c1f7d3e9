// A touch screen and a gamepad, in either browser.
import type { CDPSession, Frame, Page } from "playwright-core";
import { bidiOf, isFirefox } from "./browser";

export interface Point {
  x: number;
  y: number;
}

type Touch = "down" | "move" | "up";

async function touchFirefox(page: Page, touch: Touch, { x, y }: Point): Promise<void> {
  const bidi = bidiOf(page);
  const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
  const actions = {
    down: [move, { type: "pointerDown", button: 0 }],
    move: [move],
    up: [{ type: "pointerUp", button: 0 }],
  }[touch];
  await bidi.send("input.performActions", {
    context: bidi.sessionId,
    actions: [{ type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions }],
  });
}

const sessions = new WeakMap<Page, CDPSession>();

async function touchChromium(page: Page, touch: Touch, point: Point): Promise<void> {
  const session = sessions.get(page) ?? (await page.context().newCDPSession(page));
  sessions.set(page, session);
  await session.send("Input.dispatchTouchEvent", {
    type: ({ down: "touchStart", move: "touchMove", up: "touchEnd" } as const)[touch],
    touchPoints: touch === "up" ? [] : [point],
  });
}

const touch = isFirefox ? touchFirefox : touchChromium;

/** In CSS pixels from the tab's top left corner. */
export async function tapAt(page: Page, point: Point): Promise<void> {
  await touch(page, "down", point);
  await touch(page, "up", point);
}

/** Leaves the finger down at `to`, and gives a function that lifts it. */
export async function drag(page: Page, from: Point, to: Point): Promise<() => Promise<void>> {
  await touch(page, "down", from);
  await touch(page, "move", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch(page, "move", to);
  return () => touch(page, "up", to);
}

/** In the order of the standard mapping. */
const PAD_BUTTONS = [
  ...["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS"],
  ...["Up", "Down", "Left", "Right", "Home"],
];

export interface Pad {
  buttons?: string[];
  /** The left stick's x and y, then the right one's. */
  axes?: number[];
  /** "" for a pad whose layout the browser doesn't know. */
  mapping?: GamepadMappingType;
}

/** Plugs in a pad, and holds it so until the next call. The game has seen it when this returns. */
export async function holdPad(game: Page | Frame, pad: Pad = {}): Promise<void> {
  const { buttons: held = [], axes = [0, 0, 0, 0], mapping = "standard" } = pad;
  const buttons = PAD_BUTTONS.map((name) => held.includes(name)).map((pressed) => ({
    pressed,
    value: Number(pressed),
  }));
  await game.evaluate(
    async (mock) => {
      Object.assign(navigator, { getGamepads: () => [null, mock] }); // browsers leave gaps
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    },
    { id: "Mock", index: 1, connected: true, mapping, buttons, axes },
  );
}

/** Presses and releases each button in turn. */
export async function pressPad(game: Page | Frame, ...buttons: string[]): Promise<void> {
  await holdPad(game);
  for (const button of buttons) {
    await holdPad(game, { buttons: [button] });
    await holdPad(game);
  }
}
