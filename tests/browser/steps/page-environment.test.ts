import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A toast that follows the start of a navigation to another origin': {
    page: `<button onclick="location = otherOrigin + location.pathname + 'next'; for (const start = Date.now(); Date.now() < start + 150; );
      setTimeout(() => showToast('Saved'))">Save</button>`,
    pages: { next: '<h1>Next</h1>' },
    scenarios: {
      'is a signal': ['executeAction: Save', 'expectText: Next', 'assertSuccess: [toast.contains: Saved]'],
    },
  },
  'A page that replaces built-ins': {
    page: `<script>
      const throwError = () => { throw new Error('Replaced') };
      Array.from = Object.values = Array.prototype.find = HTMLDocument.prototype.querySelectorAll = throwError;
      Array.prototype.toJSON = () => '[]';
      window.Element = window.HTMLInputElement = window.getComputedStyle = throwError;
      </script><form onsubmit="showToast('Hello ' + this[0].value); return false"><label>Name <input></label><button>Greet</button></form>`,
    scenarios: {
      'is read and operated': ['fillForm: { Name: Kim }, submit: true', 'assertSuccess: [toast.contains: Hello Kim]'],
      'fails an absence check for a visible text': ['expectNoText: Greet  # expectation-failed: is visible'],
    },
  },
});
