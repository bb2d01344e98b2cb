const refByElement = new WeakMap<Element, number>();
const elementByRef = new Map<number, WeakRef<Element>>();

/** Returns a stable numeric id with which the driver can refer to `element`. */
export function getElementRef(element: Element): number {
  const ref = refByElement.get(element) ?? elementByRef.size + 1;
  refByElement.set(element, ref);
  elementByRef.set(ref, new WeakRef(element));
  return ref;
}

export function getElementByRef(ref: number): Element | undefined {
  return elementByRef.get(ref)?.deref();
}
