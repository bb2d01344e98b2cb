import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  expectAccessible: {
    page: `<section aria-label=Summary><button onclick="appendText('axe is ' + typeof axe)">Check</button></section>
      <section aria-label=Preview><iframe title=Editor></iframe></section>
      <script>$('iframe').src = otherOrigin + location.pathname + 'frame'</script>`,
    pages: {
      frame: `<meta http-equiv=Content-Security-Policy content="default-src 'none'">
        <div><template shadowrootmode=open><button></button></template></div>`,
    },
    scenarios: {
      'audits a scope with its cross-origin frames and shadow roots': [
        'expectAccessible: null, in: Summary',
        'executeAction: Check',
        'expectText: axe is undefined',
        'expectAccessible: null, in: Preview, ignore: [button-name, region]',
        'expectAccessible: null, in: Preview, timeout: 5s # expectation-failed: iframe >> div >> button',
      ],
    },
  },
});
