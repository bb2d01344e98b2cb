declare module '*?script' {
  /** The module and its imports, bundled as one browser script by scripts/build.mjs. */
  const script: string;
  export default script;
}

declare module '*.css' {
  const text: string;
  export default text;
}
