// A button that answers a question, or fills an empty page, goes once it is pressed.

const BOX = ".field :is(input, textarea, select)";

/** To the field that was asked about, or the page's first. Else it is lost to the top of the page. */
export function handFocusFrom(button: HTMLElement): void {
  if (document.activeElement !== button) return;
  let field = button.closest(".doubt");
  while (field && !field.matches(".field")) field = field.previousElementSibling;
  const form = field ?? (button.closest(".empty") && button.closest("main"));
  // By then the page has been drawn again.
  queueMicrotask(() => {
    if (document.activeElement === document.body) form?.querySelector<HTMLElement>(BOX)?.focus();
  });
}
