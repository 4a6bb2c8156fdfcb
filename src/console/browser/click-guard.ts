// A click counts only on a button that the owner has had time to see in that place. The style sheet's
// `click-guard` animation makes a button ignore the pointer for a moment when it appears, with or without a
// script. This plays it again for a button that has moved, and for all of them when a form is sent.

/** A button that moves less is still under the same pointer. */
const MOVED_PX = 4;

export function guardClicks(): void {
  addEventListener('submit', () => {
    for (const { animation } of guardedButtons()) animation.currentTime = 0;
  });
  addEventListener('click', (event) => {
    if (!(event.target instanceof Element)) return;
    // The system's double click may be slower than the guard.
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
    const [was, is] = [before.get(button), button.getBoundingClientRect()];
    return !was || Math.hypot(is.x - was.x, is.y - was.y) > MOVED_PX;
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
