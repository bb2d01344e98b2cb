// Old polyfills and frameworks replace built-in methods with incompatible ones. The build rewrites each call
// `value.name(…)` of a method that is listed here to `value[methodKeys.name](…)`. A key is the method's name until the
// page replaces one of them, and from then on a symbol under which the native method is stored.
import { PROTECTED_METHOD_NAMES } from '../shared/protected-methods.ts';

type MethodOwner = Record<PropertyKey, (...args: unknown[]) => unknown>;

const { defineProperty, hasOwn } = Object;
const OWNERS = [
  Array,
  Object,
  ...[Array, String, EventTarget, Node, Element, Document, DocumentFragment].map(({ prototype }) => prototype),
] as unknown as MethodOwner[];

export const methodKeys: Record<string, string | symbol> = Object.fromEntries(
  PROTECTED_METHOD_NAMES.map((name) => [name, name]),
);

const nativeMethods = OWNERS.flatMap((owner) =>
  PROTECTED_METHOD_NAMES.filter((name) => hasOwn(owner, name)).map((name) => ({ owner, name, method: owner[name] })),
);
/** Many libraries wrap `addEventListener` compatibly. A polyfill can shadow a method of `document` on its own class. */
const probes = nativeMethods
  .filter(({ owner }) => (owner as unknown) !== EventTarget.prototype)
  .map((entry) => ((entry.owner as unknown) === Document.prototype ? { ...entry, owner: document as never } : entry));
let isUsingSymbols = false;

/** Switches to the native methods if the page has replaced any of them. */
export function detectReplacedMethods(): void {
  if (isUsingSymbols) return;
  for (const { owner, name, method } of probes) isUsingSymbols ||= owner[name] !== method;
  if (!isUsingSymbols) return;
  for (const name of PROTECTED_METHOD_NAMES) {
    methodKeys[name] = Symbol.for(`cortex-test.${name}`);
    // For the objects of other classes that have a method of the same name.
    defineProperty(Object.prototype, methodKeys[name], {
      configurable: true,
      get(this: MethodOwner) {
        return this[name];
      },
    });
  }
  for (const { owner, name, method } of nativeMethods)
    defineProperty(owner, methodKeys[name] as symbol, { configurable: true, value: method });
}
