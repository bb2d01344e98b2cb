import { definePageTests } from '../../support/page-tests.ts';

/** A box whose scroll handler shows `NAME at OFFSET`. */
const createScrollBox = (name: string, style: string, contentStyle: string) =>
  `<section aria-label=${name}><div style="width: 200px; height: 100px; overflow: auto; scrollbar-width: none; ${style}"
    onscroll="appendText('${name} at ' + Math.abs(scrollTop + scrollLeft))"><div style="${contentStyle}">Text</div></div></section>`;

definePageTests({
  scroll: {
    page: `<a href=#>Terms</a>${createScrollBox('Terms', 'scroll-behavior: smooth', 'height: 900px')}
      ${createScrollBox('Gallery', 'direction: rtl', 'width: 900px')}
      <main><p style="height: 3000px">Top</p><h2 id=footer>Footer</h2></main><p>Imprint</p>
      <script>new IntersectionObserver(([entry]) => entry.isIntersecting && appendText('Seen')).observe(footer)</script>`,
    pages: {
      shell: `<body style="margin: 0; overflow: hidden"><main style="height: 100vh; overflow: auto"
        onscroll="$('p').textContent = 'Scrolled'"><p style="height: 3000px">Top</p></main>`,
    },
    scenarios: {
      'runs scroll handlers and observers before the step ends': [
        'scroll: Terms, to: end',
        'expectText: Terms at 800, timeout: 0',
        'scroll: Gallery, to: end',
        'expectText: Gallery at 700, timeout: 0',
        'scroll: Footer',
        'expectText: Seen, timeout: 0',
        'scroll: Imprint, to: end # not-actionable: is not a container',
      ],
      'scrolls the container that replaces the window': [
        'open: ~/shell',
        'scroll: page, to: end',
        'expectText: Scrolled',
      ],
    },
  },
  modifiers: {
    page: `<button onclick="$('p').textContent = 'Keys:' + ['shift', 'alt'].filter((key) => event[key + 'Key'])">File</button>
      <p></p><a href=other>Other</a>`,
    pages: { other: '<title>Other tab</title>' },
    scenarios: {
      'are held for one click in each mode': [
        ...['browserInput', 'webdriver', 'semanticDom'].flatMap((mode) => [
          `executeAction: File, modifiers: [Shift, Alt], mode: ${mode}`,
          'expectText: "Keys:shift,alt"',
          'executeAction: File',
          'expectText: { exact: "Keys:" }',
        ]),
        'executeAction: File, modifiers: Shift, mode: appAction # not-actionable: click with modifiers',
      ],
      'open a link in a new tab': ['executeAction: Other, modifiers: ControlOrMeta', 'switchTab: Other tab'],
    },
  },
  'focus, value matches and the clipboard': {
    page: `<label>Code <input value=AB-123></label><label>Note <input></label>
      <button onclick="setTimeout(() => navigator.clipboard.writeText('Order 12'), 100)">Copy</button>`,
    scenarios: {
      'state: focused names the focused element': [
        'press: Tab, on: Code',
        'expectField: Note, state: focused',
        'press: Tab',
        'expectAction: Copy, state: focused',
        'expectField: Note, state: focused # expectation-failed: the focus is on button "Copy"',
      ],
      'value takes a text match': [
        'expectField: Code, value: { regex: "^AB-[0-9]+$" }',
        'expectField: Code, value: { contains: X } # expectation-failed: has the value "AB-123"',
      ],
      'expectClipboard waits for a write, and matches whole numbers': [
        'executeAction: Copy',
        'expectClipboard: Order 12',
        'expectClipboard: Order 1 # expectation-failed: The clipboard has "Order 12"',
      ],
    },
  },
});
