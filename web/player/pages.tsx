// Keeps the HTML over the canvas in step with the view's page, and moves the focus around it.
import { render } from "preact";
import { type Engine, NONE, type Pointer } from "./engine";
import { keyName } from "./input";
import { type PageActions, PageView } from "./page";
import type { Page } from "./trees";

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
    this.markFocus();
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

  /** Whether a key is for typing, or for scrolling through text that comes before any button. */
  isForBrowser({ target, key }: KeyboardEvent): boolean {
    if ((target as Element).matches("[type=text]"))
      return !/^(Escape|ArrowUp|ArrowDown)$/.test(key);
    if (!(target as Element).matches(".qs-opening")) return false;
    const top = this.focusedControl()?.getBoundingClientRect().top ?? 0;
    if (key === "ArrowDown") return top > this.root.getBoundingClientRect().bottom;
    return key === "ArrowUp" && (this.layer.firstElementChild?.scrollTop ?? 0) > 0;
  }

  /** Does what a browser wouldn't with a key that the view has left. True if it was of use. */
  keyDown(event: KeyboardEvent): boolean {
    const name = keyName(event);
    if (!this.page || event.ctrlKey || event.metaKey || event.altKey) return false;
    // A key that has been held since the last page must not answer this one.
    if (event.repeat) return name === "Enter" || name === "Space";
    if (name === "Enter" && !(event.target as Element).matches("[data-item]")) {
      this.focusedControl()?.click();
      return true;
    }
    if (/^[1-9]$/.test(name) && (this.page.look === "story" || this.page.look === "dialogue")) {
      this.layer.querySelectorAll<HTMLElement>("button:not(.qs-minor)")[Number(name) - 1]?.click();
      return true;
    }
    return false;
  }

  scrollBy(pixels: number): void {
    this.layer.firstElementChild?.scrollBy(0, pixels);
  }

  /** While the page's text has the focus, this shows what Enter or a pad would press. */
  private markFocus(): void {
    const [marked, control] = [this.layer.querySelector("[data-next]"), this.focusedControl()];
    if (marked === control) return;
    marked?.removeAttribute("data-next");
    control?.setAttribute("data-next", "");
  }

  private focusedControl(): HTMLElement | null {
    return this.layer.querySelector(`[data-item="${this.focus}"]`);
  }
}
