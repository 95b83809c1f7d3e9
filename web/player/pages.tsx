// Keeps the HTML over the canvas in step with the view's page, and moves the focus around it.
import { render } from "preact";
import { type Engine, NONE, type Pointer } from "./engine";
import { keyName } from "./input";
import { type PageActions, PageView } from "./page";
import type { Page } from "./trees";

const SCROLLING_CONTROLS = ".qs-row:not(.qs-footer:last-child) [data-item]:enabled";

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
    layer.addEventListener(
      "wheel",
      ({ target, deltaY }) => (target as Element).matches(".qs-page") && this.scrollBy(deltaY),
      { passive: true },
    );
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

  /** Whether a key is for typing, or for scrolling. */
  isForBrowser({ target, key }: KeyboardEvent): boolean {
    if ((target as Element).matches("[type=text]"))
      return !/^(Escape|ArrowUp|ArrowDown)$/.test(key);
    return /^Arrow(Up|Down)$/.test(key) && this.hasTextAhead(key === "ArrowUp" ? -1 : 1);
  }

  /** Whether moving the focus down (1) or up (-1) would jump over text that is out of sight. */
  hasTextAhead(step: number): boolean {
    const sheet = this.sheet();
    if (!sheet) return false;
    const { scrollTop, scrollHeight, clientHeight } = sheet;
    if ((step > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop) < 1) return false;
    const controls = [...sheet.querySelectorAll(SCROLLING_CONTROLS)];
    const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const row = document.activeElement?.closest(".qs-row, .qs-opening") ?? sheet;
    const next = (step > 0 ? controls : controls.reverse()).find(
      (control) => !row.contains(control) && row.compareDocumentPosition(control) & side,
    );
    if (!next) return true;
    const [box, sight] = [next.getBoundingClientRect(), sheet.getBoundingClientRect()];
    return step > 0 ? box.top > sight.bottom : box.bottom < sight.top - box.height;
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
    const option = this.layer.querySelector<HTMLElement>(
      `[aria-keyshortcuts="${CSS.escape(name)}"]`,
    );
    option?.click();
    return option !== null;
  }

  scrollBy(pixels: number): void {
    this.sheet()?.scrollBy(0, pixels);
  }

  /** While the page's text has the focus, this shows what Enter or a pad would press. */
  private markFocus(): void {
    const [marked, control] = [this.layer.querySelector("[data-next]"), this.focusedControl()];
    if (marked === control) return;
    marked?.removeAttribute("data-next");
    control?.setAttribute("data-next", "");
  }

  private sheet(): HTMLElement | null {
    return this.layer.querySelector(".qs-sheet");
  }

  private focusedControl(): HTMLElement | null {
    return this.layer.querySelector(`[data-item="${this.focus}"]`);
  }
}
