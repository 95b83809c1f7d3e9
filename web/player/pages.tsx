// Keeps the HTML over the canvas in step with the view's page, and moves the focus around it.
import { render } from "preact";
import { type Engine, NONE, type Pointer } from "./engine";
import { keyName } from "./input";
import { type PageActions, PageView } from "./page";
import { Sheet } from "./sheet";
import type { Page } from "./trees";

const SCROLLING_CONTROLS = ".qs-rest [data-item]:enabled";

/** A browser would scroll the page around the game for these. */
const SCROLLING_KEYS = /^(Arrow\w+|PageUp|PageDown|Home|End| )$/;

export class Pages {
  private page?: Page;
  private sheet?: Sheet;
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
    layer.addEventListener("keydown", (event) => this.scrollAhead(event));
    // A sign must not take the focus from a button.
    layer.addEventListener("mousedown", (event) => {
      if ((event.target as Element).closest(".qs-sign")) event.preventDefault();
    });
    root.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => this.sheet?.fit()).observe(root);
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
      this.fitSheet();
    }
    this.markFocus();
    if (!hadFocus) return;
    if (this.page?.visit !== oldVisit) {
      this.enter();
    } else if (this.focus !== oldFocus || !this.root.contains(document.activeElement)) {
      const control = this.focusedControl();
      (control ?? this.root).focus({ preventScroll: true });
      if (control) this.sheet?.reveal(control);
    }
  }

  /** Gives the focus to the start of the page, or to the level. */
  enter(): void {
    const control = this.focusedControl();
    const opening = this.layer.querySelector<HTMLElement>(".qs-opening");
    const start = control?.matches("[type=text]") ? control : (opening ?? this.root);
    start.focus({ preventScroll: true });
    if (start === control) this.sheet?.reveal(start);
  }

  /** Whether a key is for typing, or has scrolled already. The view must not have it then. */
  isForBrowser({ target, key, defaultPrevented }: KeyboardEvent): boolean {
    const isTyping = (target as Element).matches("[type=text]");
    return defaultPrevented || (isTyping && !/^(Escape|(Arrow|Page)(Up|Down))$/.test(key));
  }

  /** Whether moving the focus down (1) or up (-1) would jump over text that is out of sight. */
  hasTextAhead(step: number): boolean {
    if (!this.sheet?.hasMore(step)) return false;
    const sheet = this.sheet.element;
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
    if (this.scrollForKey(event)) return true;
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
    this.sheet?.scrollBy(pixels);
  }

  private fitSheet(): void {
    const element = this.layer.querySelector<HTMLElement>(".qs-sheet");
    if (element !== this.sheet?.element) this.sheet = element ? new Sheet(element) : undefined;
    this.sheet?.fit();
    if (document.fonts.status === "loading")
      void document.fonts.ready.then(() => this.sheet?.fit());
  }

  /** Up and down go through text that is out of sight before they move the focus. */
  private scrollAhead(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.altKey || event.isComposing || !this.hasTextAhead(step)) return;
    this.sheet?.scrollLine(step);
    event.preventDefault();
  }

  /** True for a key that scrolls, even if there is nothing to scroll, as in a level. */
  private scrollForKey({
    key,
    target,
    shiftKey,
    ctrlKey,
    metaKey,
    altKey,
  }: KeyboardEvent): boolean {
    const isForTabs = (ctrlKey || metaKey) && /^(Page|ArrowLeft|ArrowRight)/.test(key);
    if (!SCROLLING_KEYS.test(key) || altKey || isForTabs) return false;
    if (key === " ") {
      if ((target as Element).matches("button")) return false;
      this.sheet?.turn(shiftKey ? -1 : 1);
    } else if (key === "Home" || key === "End") {
      if ((target as Element).matches("input")) return false;
      this.sheet?.scrollToEnd(key === "Home" ? -1 : 1);
    } else if (key.startsWith("Page")) {
      this.sheet?.turn(key === "PageUp" ? -1 : 1);
    }
    return true;
  }

  private wheel(event: WheelEvent): void {
    if (event.ctrlKey) return; // zooms
    const { sheet } = this;
    const isOverSheet = sheet?.element.contains(event.target as Node);
    // The browser's scrolling is smoother, and the styles keep it inside a sheet that can move.
    if (isOverSheet && event.deltaY !== 0 && sheet?.hasMore(event.deltaY)) return;
    event.preventDefault();
    sheet?.scrollBy(event.deltaY);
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
