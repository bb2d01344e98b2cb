import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyTruncation, deferTruncation } from '../../../src/shared/deferred-truncation.ts';
import { SECRET_MASK, Secrets } from '../../../src/shared/secrets.ts';
import { truncateText } from '../../../src/shared/text.ts';
import { ENCODINGS, findLeaks, secretArbitrary } from '../../support/secret-encodings.ts';

const PROPERTY_OPTIONS = { seed: 20270107, numRuns: 100 };

function createSecrets(secret) {
  const secrets = new Secrets();
  secrets.addSecret(secret);
  return secrets;
}

const redactSecret = (secret, text) => createSecrets(secret).redactText(text);

test.for(Object.entries(ENCODINGS))(
  'no 8 consecutive characters of a secret remain in the encoding %s, at any truncation offset',
  async ([, encodeSecret]) => {
    const property = fc.property(secretArbitrary, fc.nat(60), fc.nat(400), (secret, startIndex, endIndex) => {
      const encodedText = encodeSecret(secret);
      const secrets = createSecrets(secret);
      const redactedTexts = [encodedText, encodedText.slice(0, endIndex), encodedText.slice(startIndex)].map(
        (displayedText) => secrets.redactText(`before (${displayedText}) after`),
      );
      expect(findLeaks(redactedTexts.join('\n'), secret)).toEqual([]);
      for (const redactedText of redactedTexts) expect(redactedText).toMatch(/^before \(.*\) after$/s);
    });
    await fc.assert(property, { ...PROPERTY_OPTIONS, numRuns: 19 });
  },
);

test('a secret that spans a deferred truncation point is fully masked', async () => {
  const property = fc.property(secretArbitrary, fc.integer({ min: 1, max: 9 }), (secret, retainedCount) => {
    const deferredText = deferTruncation(`The key is ${secret} today`, 'The key is '.length + retainedCount + 1);
    expect(redactSecret(secret, `"${deferredText}" was shown`)).toBe('"The key is •••…" was shown');
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('deferred truncation of a text with no secret equals immediate truncation', async () => {
  const property = fc.property(
    fc.string({ maxLength: 400, size: 'max' }),
    fc.integer({ min: 2, max: 100 }),
    (text, maxLength) => {
      expect(applyTruncation(deferTruncation(text, maxLength))).toBe(truncateText(text, maxLength));
    },
  );
  await fc.assert(property, PROPERTY_OPTIONS);
});

test.for([
  ['Password123', 'The field "Password" is empty'],
  ['Password123!', 'Change password… or reset-password2'],
  ['test-password-1', 'The page has no action "reset-password" or "resetPassword"'],
  ['admin@example.com', 'Write to support@example.com'],
  ['https://hooks.example.com/T0/x9Yz', 'GET https://app.test/orders'],
  ['1234', 'An order of 100%25 \\u0026 more'],
])('the secret %s does not mask ordinary words that it shares with a text', ([secret, text]) => {
  expect(redactSecret(secret, text)).toBe(text);
});

test.for([
  ['password', 'The PASSWORD', 'The •••'],
  ['İzµς9', 'İZ\u039cΣ9', '•••'],
  ['a b-c,d', 'A+B-C,D or a\n b-c,d', '••• or •••'],
  ['x7@', 'x\u00ad7\\x40', '•••'],
  ['x7&', 'a=x7%26&b', 'a=•••&b'],
  ['correct horse battery staple', 'It is correct ho… now', 'It is •••… now'],
  ['correct horse battery staple', 'It is horse battery staple', 'It is •••'],
  ['Hh5Jj6Kk7Ll8', 'Hh5J j6Kk 7Ll8', '•••'],
  ['unrelated', 'http://ada:tulip@app.test/?access_token=abc&a=1', 'http://ada:•••@app.test/?access_token=•••&a=1'],
])('the secret %s is masked in %s', ([secret, text, expected]) => {
  expect(redactSecret(secret, text)).toBe(expected);
});

test('a secret is masked in plain, URL-encoded and JSON-encoded form', async () => {
  await fc.assert(
    fc.property(fc.string({ minLength: 1 }), (randomText) => {
      const secret = `k${randomText}z`;
      const secrets = new Secrets();
      secrets.addSecret(secret);
      for (const encodedSecret of [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]) {
        expect(secrets.redactText(`«${encodedSecret}»`)).toBe(`«${SECRET_MASK}»`);
      }
    }),
    { seed: 11, numRuns: 200 },
  );
});

test('redactData masks nested strings, but not the values of unredacted keys', () => {
  const data = { kind: 'action', items: [{ name: 'An action', count: 1 }] };
  expect(createSecrets('action').redactData(data, ['kind'])).toEqual({
    kind: 'action',
    items: [{ name: 'An •••', count: 1 }],
  });
});

test('containsSecret finds a complete secret in any case, but not a fragment', () => {
  const secrets = createSecrets('Hh5Jj6Kk7Ll8/');
  expect(['x=HH5JJ6KK7LL8%2F', 'Hh5Jj6Kk7'].map((text) => secrets.containsSecret(text))).toEqual([true, false]);
});
