import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A static page with scroll listeners': {
    page: `<button aria-haspopup="menu" onclick="ariaExpanded = true; $('#menu').hidden = false">Actions</button>
      <div id="menu" role="menu" hidden><button role="menuitem">Rename</button></div>
      <button id="up" hidden style="position: fixed; right: 0; bottom: 0">Back to top</button>
      <div style="height: 100px; overflow: auto" onscroll="$('#accept').disabled = false">${'<p>Clause</p>'.repeat(20)}</div>
      <button id="accept" disabled>Accept</button><ul>${'<li style="height: 40px">Order'.repeat(40)}</ul>
      <script>onscroll = () => { $('#menu').hidden = true; $('#up').hidden = scrollY < 200 }</script>`,
    scenarios: {
      'is not changed by an absence check': [
        'expectNoText: Back to top',
        'expectAction: Accept, state: disabled',
        'executeAction: Actions',
        'expectAction: Delete, state: absent',
        'expectAction: Rename',
      ],
    },
  },
});
