// Prevents accidental clicks on a button that has just appeared or moved. The `click-guard` CSS animation makes a new
// button ignore the pointer briefly, even without JavaScript. This file restarts the animation for a button that has
// moved, and for all buttons when a form is submitted.

/** A move of up to this many pixels is ignored, since the pointer is still over the same button. */
const MOVED_PX = 4;

export function guardClicks(): void {
  addEventListener('submit', () => {
    for (const { animation } of guardedButtons()) animation.currentTime = 0;
  });
  addEventListener('click', (event) => {
    if (!(event.target instanceof Element)) return;
    // Also ignore a double click's second click, which may come after the animation has ended.
    if (event.detail > 1 && event.target.closest('button')) event.preventDefault();

    const details = event.target.closest('summary')?.parentElement;
    if (!details) return;
    event.preventDefault();
    changeAndGuardMovedButtons(() => details.toggleAttribute('open'));
  });
}

/** Makes a change to the page, and guards each button that it moves. */
export function changeAndGuardMovedButtons(change: () => void): void {
  const before = new Map(guardedButtons().map(({ button }) => [button, button.getBoundingClientRect()]));
  change();
  const moved = guardedButtons().filter(({ button }) => {
    const [oldRect, newRect] = [before.get(button), button.getBoundingClientRect()];
    return !oldRect || Math.hypot(newRect.x - oldRect.x, newRect.y - oldRect.y) > MOVED_PX;
  });
  for (const { animation } of moved) animation.currentTime = 0;
}

function guardedButtons(): { animation: Animation; button: Element }[] {
  return document.getAnimations().flatMap((animation) => {
    const isGuard = animation instanceof CSSAnimation && animation.animationName === 'click-guard';
    const button = isGuard && (animation.effect as KeyframeEffect).target;
    return button ? [{ animation, button }] : [];
  });
}
