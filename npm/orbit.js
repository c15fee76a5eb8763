import { failure } from './errors.js';
import { linkOf } from './handle.js';

/** The CSS pixels that a pointer may move between the press and the release of a click. */
const CLICK_SLACK = 8;

/**
 * Lets mouse and touch move the camera: drag to orbit, right-drag, Shift-drag or two fingers to pan, wheel or
 * pinch to zoom. A drag gives no `click`.
 * @param {import('./renderer.js').Renderer} renderer
 * @param {() => void} [onChange] Called at most once a frame after a move. Unset, it draws.
 * @returns {() => void} Takes the controls off again. Disposing of the renderer does so too.
 */
export function orbitControls(renderer, onChange = () => renderer.render()) {
  const { canvas, signal: disposed } = renderer;
  if (!canvas.style) throw failure('invalid', 'orbit controls need a canvas on a page, not an OffscreenCanvas');
  const core = /** @type {() => import('./wasm/core.js').Core} */ (linkOf(renderer.scene)?.core);
  const stop = new AbortController();
  const { signal } = stop;
  const { touchAction } = canvas.style;
  let frame = 0;
  let pressedAt = { clientX: 0, clientY: 0 };

  /** @param {boolean} moved */
  const changed = (moved) => {
    if (!moved) return;
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (!signal.aborted) onChange();
    });
  };
  /** @type {<Name extends keyof HTMLElementEventMap>(name: Name, listener: (event: HTMLElementEventMap[Name]) => void) => void} */
  const on = (name, listener) => canvas.addEventListener(name, listener, { signal, passive: false });
  /** @type {(event: PointerEvent) => [number, number, number]} */
  const pointer = (event) => [event.pointerId, event.clientX / canvas.clientHeight, event.clientY / canvas.clientHeight];

  on('pointerdown', (event) => {
    core().press(...pointer(event), event.button !== 0 || event.shiftKey);
    canvas.setPointerCapture(event.pointerId);
    pressedAt = event;
  });
  on('pointermove', (event) => changed(core().drag(...pointer(event))));
  on('pointerup', (event) => core().release(event.pointerId));
  on('pointercancel', (event) => core().release(event.pointerId));
  // Browsers end a drag with a click, which the page would take for a pick.
  canvas.addEventListener('click', (event) => {
    const dragged = Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY);
    if (event.isTrusted && event.detail && dragged > CLICK_SLACK) event.stopImmediatePropagation();
  }, { signal, capture: true });
  on('contextmenu', (event) => event.preventDefault());
  on('wheel', (event) => {
    event.preventDefault();
    changed(core().wheel(event.deltaY, event.deltaMode));
  });
  canvas.style.touchAction = 'none';
  signal.addEventListener('abort', () => (canvas.style.touchAction = touchAction));
  disposed.addEventListener('abort', () => stop.abort(), { signal });
  if (disposed.aborted) stop.abort();
  return () => stop.abort();
}
