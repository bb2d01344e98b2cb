import { definePageTests } from '../../support/page-tests.ts';

/** Returns a page with 100 rows, of which it renders those in the viewport. Only row 90 has a button. */
const createListPage = ({ isWindowScrolled = false, scrollHandler = 'render' } = {}): string => `
  <div id="list" style="${isWindowScrolled ? '' : 'height: 300px; overflow: auto'}"><ul style="height: 3000px; margin: 0; position: relative"></ul></div>
  <script>
    const scroller = ${isWindowScrolled} ? document.scrollingElement : list;
    const createRow = (index) => '<li style="position: absolute; height: 30px; top: ' + index * 30 + 'px">Order ' + index + (index === 90 ? ' <button>Refund</button>' : '');
    function render() {
      const firstIndex = Math.floor(scroller.scrollTop / 30);
      const rowCount = Math.min(100 - firstIndex, Math.ceil(scroller.clientHeight / 30) + 1);
      $('ul').innerHTML = Array.from({ length: rowCount }, (_, offset) => createRow(firstIndex + offset)).join('');
    }
    scroller.scrollTop = 600;
    render();
    addEventListener('scroll', ${scrollHandler}, true);
  </script>`;

/** Returns a grid without ARIA indexes that recycles 12 rows of 4 cells, for 40 records of 8 columns. */
const GRID_PAGE = `<div id="grid" role="grid" style="width: 400px; height: 240px; overflow: auto">
  <div id="canvas" style="position: relative; width: 1600px; height: 1200px"></div></div><p></p>
  <script>
    canvas.innerHTML = ('<div role="row">' + '<div role="gridcell"></div>'.repeat(4) + '</div>').repeat(12);
    let shiftCount = 0;
    function render() {
      const [firstRow, firstColumn] = [Math.min(28, grid.scrollTop / 30 | 0), Math.min(4, grid.scrollLeft / 200 | 0)];
      [...canvas.children].forEach((row, rowOffset) => {
        const index = row.dataset.index = firstRow + rowOffset + shiftCount;
        row.style = 'position: absolute; width: 100%; height: 30px; top: ' + (firstRow + rowOffset) * 30 + 'px';
        [...row.children].forEach((cell, columnOffset) => {
          const column = firstColumn + columnOffset;
          const html = { 0: 'Parcel ' + index, 1: '<button>Track</button>', 6: index === 30 ? 'Lost' : 'Sent', 7: '<button>Cancel</button>' }[column] ?? '-';
          cell.style = 'position: absolute; width: 200px; left: ' + column * 200 + 'px';
          if (cell.innerHTML !== html) cell.innerHTML = html;
        });
      });
    }
    grid.onscroll = render;
    grid.onclick = ({ target }) => $('p').append(target.textContent + ' of ' + target.closest('[role=row]').dataset.index + '.');
    if (location.search) grid.addEventListener(location.search.slice(1), () => { shiftCount = 1; render() }, { once: true });
    render();
  </script>`;

const createFeedPage = (
  delayMs: number,
): string => `<ul></ul><div id="sentinel"></div><footer style="height: 2000px">Imprint</footer>
  <script>
    function loadRows() {
      for (let index = 0; index < 10 && $('ul').children.length < 30; index++)
        $('ul').insertAdjacentHTML('beforeend', '<li style="height: 100px">Post ' + $('ul').children.length);
    }
    new IntersectionObserver(([entry]) => entry.isIntersecting && setTimeout(loadRows, ${delayMs})).observe(sentinel);
    loadRows();
  </script>`;

const MENU_HTML = `<button aria-haspopup="menu" onclick="ariaExpanded = true; $('#menu').hidden = false">Actions</button>
  <div id="menu" role="menu" aria-label="Commands" style="position: fixed; right: 0" hidden><button role="menuitem">Rename</button></div>`;
const CLOSING_MENU_HTML = `${MENU_HTML}<script>addEventListener('scroll', () => { $('#menu').hidden = true })</script>`;

/** Returns a chat that starts at its last message, and prepends 10 messages at its start until it has `messageCount`. */
const createChatPage = (messageCount: number, isReversed = false): string => `
  <div id="chat" style="height: 300px; overflow: auto; overflow-anchor: none; ${isReversed ? 'display: flex; flex-direction: column-reverse' : ''}"><ul></ul></div>
  <script>
    let isLoading = false;
    function loadMessages() {
      const distanceToEnd = chat.scrollHeight - chat.scrollTop;
      for (let index = 0; index < 10 && $('ul').children.length < ${messageCount}; index++)
        $('ul').insertAdjacentHTML('afterbegin', '<li style="height: 60px">Message ' + $('ul').children.length);
      if (!${isReversed}) chat.scrollTop = chat.scrollHeight - distanceToEnd;
      isLoading = false;
    }
    chat.onscroll = () => {
      if (isLoading || $('ul').getBoundingClientRect().top < -20) return;
      isLoading = true;
      setTimeout(loadMessages, 900);
    };
    loadMessages();
  </script>`;

definePageTests({
  'a chat that loads upwards': {
    page: createChatPage(40),
    pages: {
      reversed: createChatPage(40, true),
      endless: createChatPage(Infinity),
      virtualised: createListPage({
        scrollHandler: `() => {
          if (list.scrollTop === 0) setTimeout(() => { $('ul').style.height = list.scrollHeight + 600 + 'px'; list.scrollTop = 600 }, 50);
          render();
        }`,
      }),
    },
    scenarios: {
      'is loaded to its first message': ['expectText: Message 25', 'expectEntity: item, count: 40'],
      'in reversed order': ['open: ~/reversed', 'expectEntity: item, count: 40'],
      'cannot show absence if it is virtualised and has no start': [
        'open: ~/virtualised',
        'expectNoText: Cancelled # expectation-failed: Cannot verify',
      ],
      'cannot show absence if it has no start': [
        'open: ~/endless',
        'expectNoText: Refund, timeout: 1500 # expectation-failed: Cannot verify',
      ],
    },
  },
  'virtualised rows and columns': {
    page: GRID_PAGE,
    scenarios: {
      'a row is named by a cell in another column': [
        'executeAction: Cancel, in: { text: Parcel 25 }',
        'expectText: Cancel of 25.',
        'expectEntity: row, count: 40',
        'expectNoText: Lost, in: { text: Parcel 30 }, timeout: 1500 # expectation-failed: rendered only after scrolling',
      ],
      'a row that is recycled before the click is located again': [
        'open: ~/?pointermove',
        'executeAction: Track, in: { text: Parcel 3 }',
        'expectText: { exact: Track of 3. }',
        'open: ~/?pointerdown',
        'executeAction: Track, in: { text: Parcel 3 }, timeout: 3000 # not-actionable: bound to another record',
      ],
    },
  },
  'infinite scroll': {
    page: createFeedPage(100),
    pages: {
      delayed: createFeedPage(2500),
      menu: MENU_HTML + createFeedPage(100),
      closing: CLOSING_MENU_HTML + createFeedPage(100),
    },
    scenarios: {
      'is loaded after a long timer': ['open: ~/delayed', 'expectEntity: item, count: 30'],
      'is loaded while a menu is open': [
        'open: ~/menu',
        'executeAction: Actions',
        'expectNoText: Post 29, timeout: 1000 # expectation-failed: to be absent',
      ],
      'cannot show absence if scrolling closes the menu': [
        'open: ~/closing',
        'executeAction: Actions',
        'expectNoText: Delete, in: Commands',
        'expectNoText: Delete, timeout: 3000 # expectation-failed: closed the open',
      ],
      'is loaded for a text and for a count': ['expectText: Post 15', 'expectEntity: item, count: 30'],
      'is loaded for an absence check': ['expectNoText: Post 29, timeout: 1500 # expectation-failed: to be absent'],
    },
  },
  'absence in a virtualised list': {
    page: createListPage(),
    pages: {
      window: createListPage({ isWindowScrolled: true, scrollHandler: '() => requestAnimationFrame(render)' }),
      debounced: createListPage({
        scrollHandler: '() => { clearTimeout(window.timerId); window.timerId = setTimeout(render, 60) }',
      }),
      slow: createListPage({
        scrollHandler: '() => { for (const endMs = Date.now() + 50; Date.now() < endMs; ); render() }',
      }),
      frame: '<iframe src="./" height="400"></iframe>',
      endless: createListPage({ scrollHandler: "() => { $('ul').style.height = list.scrollTop + 3000 + 'px' }" }),
    },
    scenarios: {
      'every row is searched and counted, and the scroll position is restored': [
        'expectNoText: Order 100',
        'expectAction: Delete, state: absent',
        'expectEntity: item, count: 100',
        'expectEntity: item, nth: 1, text: Order 20',
        'expectNoText: Order 3 # expectation-failed: rendered only after scrolling',
      ],
      'a target is found by scrolling, in a frame too': [
        'open: ~/frame',
        'expectAction: Refund, in: { text: Order 90 }',
        'expectText: Order 2',
        'expectText: Order 100 # expectation-failed',
      ],
      'in a list that scrolls with the window': [
        'open: ~/window',
        'expectAction: Refund, state: absent, timeout: 1500 # expectation-failed: is present',
      ],
      'in a list that renders after a delay': ['open: ~/debounced', 'expectEntity: item, count: 100'],
      'a search that advances does not consume the timeout': ['open: ~/slow', 'expectAction: Refund, timeout: 500'],
      'in a frame': ['open: ~/frame', 'expectEntity: item, count: 100'],
      'a list that has no end cannot show absence': [
        'open: ~/endless',
        'expectNoText: Refund # expectation-failed: Cannot verify',
      ],
    },
  },
});
