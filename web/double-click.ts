// The first click of a double-click often takes its button away, as when it closes a dialog.
// The second was meant for that button too, so it must not act on whatever is there now.

/** How far apart the two presses of a double-click may be. */
const [MILLISECONDS, PIXELS] = [500, 16];

let first: { click: MouseEvent; button: Element; label: string | null } | undefined;

function hasLostItsButton(press: MouseEvent): boolean {
  if (!first) return false;
  const { clientX, clientY } = first.click;
  if (Math.hypot(press.clientX - clientX, press.clientY - clientY) > PIXELS) return false;
  // The page reuses elements, so the same one with another label is another button.
  const now = document.elementFromPoint(clientX, clientY)?.closest("button");
  return now !== first.button || now.textContent !== first.label;
}

function ignoreIfStray(press: MouseEvent): void {
  // The board acts on `pointerdown`, for which a browser does not count clicks.
  const isSecond =
    press.type === "pointerdown"
      ? (press.target as Element).closest("[role=grid]") && first && press.timeStamp - first.click.timeStamp < MILLISECONDS
      : press.detail === 2;
  if (isSecond && hasLostItsButton(press)) {
    press.preventDefault();
    press.stopImmediatePropagation();
  }
}

for (const type of ["pointerdown", "mousedown", "click"] as const) addEventListener(type, ignoreIfStray, true);
addEventListener(
  "click",
  (click) => {
    const button = (click.target as Element).closest("button");
    first = button ? { click, button, label: button.textContent } : undefined;
  },
  true,
);
