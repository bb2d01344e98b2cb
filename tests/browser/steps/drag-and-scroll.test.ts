import { definePageTests } from '../../support/page-tests.ts';

/** `canStart` is an expression of `heldMs`, `isTimerDone` and `distance`. It is tested at each movement beyond 5 px. */
const createBoard = (canStart: string, onFailure = 'drag = undefined') => `
  <style>section { min-height: 60px } li { padding: 10px; user-select: none }</style>
  <section aria-label="Todo"><ul><li>Paint<li>Sand</ul></section><section aria-label="Done"><ul><li>Sand</ul></section>
  <p id=bin hidden>Bin</p>
  <script>
  let drag;
  onpointerdown = (press) => { const started = drag = { press }; ${canStart === 'isTimerDone' ? 'setTimeout(() => started.isTimerDone = true, 600)' : ''} };
  onpointermove = ({ x, y, timeStamp }) => {
    if (!drag || drag.isActive) return;
    const { press, isTimerDone } = drag, heldMs = timeStamp - press.timeStamp, distance = Math.hypot(x - press.x, y - press.y);
    if (${canStart}) { drag.isActive = true; bin.hidden = false } else if (distance > 5) ${onFailure};
  };
  onpointerup = ({ target }) => drag?.isActive && appendText('Dropped on ' + (target.closest('section')?.ariaLabel ?? 'Bin'));
  </script>`;
const DRAG_TO_DONE = ['drag: Paint, to: Done', 'expectText: Dropped on Done'];

definePageTests({
  'a drag sensor with a timer': {
    page: createBoard('isTimerDone'),
    settingsVariants: [{}, { fastForward: false }],
    scenarios: { 'starts after the hold': DRAG_TO_DONE },
  },
  'a drag sensor that compares timestamps': {
    page: createBoard('heldMs > 250'),
    scenarios: { 'starts after the hold': DRAG_TO_DONE },
  },
  'a drag sensor with a minimum distance': {
    page: createBoard('distance > 40', '{}'),
    scenarios: {
      'reaches a target that appears during the drag': ['drag: Paint, to: Bin', 'expectText: Dropped on Bin'],
      'takes a scope for the drop target': [
        'drag: Paint, to: { target: Sand, in: Done }',
        'expectText: Dropped on Done',
      ],
      'takes an index for the drop target': [
        'drag: Paint, to: { target: Sand, nth: -1 }',
        'expectText: Dropped on Done',
      ],
      'fails for an ambiguous drop target': ['drag: Paint, to: Sand # ambiguous-target'],
    },
  },
  'native drag and drop': {
    page: `<p draggable=true ondragstart="event.dataTransfer.setData('text', 'Paint')">Paint</p>
      <p ondragover="event.preventDefault()" ondrop="event.preventDefault(); appendText('Dropped ' + event.dataTransfer.getData('text'))">Done</p>`,
    scenarios: { 'transfers its data': ['drag: Paint, to: Done', 'expectText: Dropped Paint'] },
  },
  'a scroll container': {
    page: `<section aria-label=Terms><p>Read this</p>
      <div style="height: 100px; overflow: auto" onscroll="$('button').disabled = scrollTop + clientHeight < scrollHeight - 2">
      <a href=#>Print</a><p style="height: 900px">Clause 1</p></div></section><button disabled>Accept</button>`,
    scenarios: {
      'takes the focus for the section around it': ['press: End, on: Terms', 'executeAction: Accept'],
      'takes the focus for its text': ['press: End, on: Clause 1', 'executeAction: Accept'],
      'does not take the focus for text outside it': ['press: End, on: Read this # not-actionable: is not focusable'],
    },
  },
});
