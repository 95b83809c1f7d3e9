// Keeps the HTML over the canvas in step with the view's page, and moves the focus around it.
import { render } from "preact";
import { type Engine, NONE, type Pointer } from "./engine";
import { keyName } from "./input";
import { type PageActions, PageView } from "./page";
import type { Page } from "./trees";

const STEPS: Record<string, number> = { Up: -1, W: -1, Left: -1, Down: 1, S: 1, Right: 1 };

export class Pages {
  private page?: Page;
  private revision = NONE;
  private focus = NONE;

  constructor(
    private engine: Engine,
    private view: Pointer,
    private root: HTMLElement,
    private layer: HTMLElement,
    private actions: PageActions,
  ) {
    layer.addEventListener("focusin", ({ target }) => {
      const item = (target as HTMLElement).dataset.item;
      if (item === undefined) return;
      engine.c.qs_view_focus(view, Number(item));
      this.focus = engine.c.page_focus(view);
    });
  }

  get isShowing(): boolean {
    return this.page !== undefined;
  }

  update(): void {
    const { engine, view } = this;
    const hadFocus = this.root.contains(document.activeElement);
    const [oldVisit, oldFocus] = [this.page?.visit, this.focus];
    const revision = engine.c.page_revision(view);
    this.focus = engine.c.page_focus(view);
    if (revision !== this.revision) {
      this.revision = revision;
      if (revision !== NONE) engine.c.put_page(view);
      this.page = revision === NONE ? undefined : engine.received<Page>();
      const { page, actions } = this;
      render(page && <PageView key={page.visit} page={page} actions={actions} />, this.layer);
    }
    if (!hadFocus) return;
    if (this.page?.visit !== oldVisit) {
      this.enter();
    } else if (this.focus !== oldFocus || !this.root.contains(document.activeElement)) {
      (this.focusedControl() ?? this.root).focus();
    }
  }

  /** Gives the focus to the start of the page, or to the level. */
  enter(): void {
    const control = this.focusedControl();
    const opening = this.layer.querySelector<HTMLElement>(".qs-opening");
    const start = control?.matches("[type=text]") ? control : (opening ?? this.root);
    start.focus({ preventScroll: true });
  }

  /** Does what a browser wouldn't with a key that the view has left. True if it was of use. */
  keyDown(event: KeyboardEvent): boolean {
    const target = event.target as HTMLElement;
    const name = keyName(event);
    if (!this.page || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (target.matches("input") && name !== "Up" && name !== "Down") return false;

    const controls = [...this.layer.querySelectorAll<HTMLElement>("[data-item]:enabled")];
    const at = controls.indexOf(target);
    const step = STEPS[name];
    if (step) {
      const next = at < 0 ? this.focusedControl() : controls.at((at + step) % controls.length);
      (next ?? controls[0])?.focus();
      return true;
    }
    if (name === "Enter" || name === "Space") {
      // A key that has been held since the last page must not answer this one.
      if (event.repeat) return true;
      if (at < 0 && name === "Enter") this.focusedControl()?.click();
      return at < 0 && name === "Enter";
    }
    if (/^[1-9]$/.test(name) && !event.repeat && ["story", "dialogue"].includes(this.page.look)) {
      controls.filter((control) => !control.matches(".qs-minor"))[Number(name) - 1]?.click();
      return true;
    }
    return false;
  }

  private focusedControl(): HTMLElement | null {
    return this.layer.querySelector(`[data-item="${this.focus}"]`);
  }
}
