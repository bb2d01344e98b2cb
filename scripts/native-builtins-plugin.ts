import { resolve } from 'node:path';
import type { Plugin } from 'rolldown';
import { PROTECTED_METHOD_NAMES } from '../src/shared/protected-methods.ts';

const NATIVE_METHODS_PATH = resolve('src/injected/native-methods.ts');
const METHOD_CALL_PATTERN = new RegExp(`(?<!\\.)\\.(${PROTECTED_METHOD_NAMES.join('|')})(?=[(<])`, 'g');
const GLOBAL_NAME_PATTERN =
  /\b(?:(?:HTML|SVG)\w*Element|Element|Node|Text|Range|Document|ShadowRoot|(?:UI|Mouse)?Event|FormData|MutationObserver|getComputedStyle|getSelection|(?:Weak)?(?:Map|Set)|Promise)\b/g;

/** Makes the injected script independent of the built-ins that a page replaces after it has started. */
export const nativeBuiltinsPlugin: Plugin = {
  name: 'native-builtins',
  transform(code, id) {
    if (/(native|protected)-methods\.ts$/.test(id) || !/\.m?[jt]s$/.test(id)) return null;
    const rewrittenCode = code.replace(
      METHOD_CALL_PATTERN,
      (_match, name, offset) => `${code[offset - 1] === '?' ? '.' : ''}[__methodKeys.${name}]`,
    );
    return `import { methodKeys as __methodKeys } from ${JSON.stringify(NATIVE_METHODS_PATH)};${rewrittenCode}`;
  },
  generateBundle(_options, bundle) {
    // The script runs in a function, where these constants shadow the globals.
    for (const chunk of Object.values(bundle))
      if (chunk.type === 'chunk')
        chunk.code = `const{${[...new Set(chunk.code.match(GLOBAL_NAME_PATTERN))]}}=window;${chunk.code}`;
  },
};
