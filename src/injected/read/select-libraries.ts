// The class names of select libraries whose markup lacks ARIA roles or labels.

interface SelectLibrary {
  /** The widget that is displayed in place of a hidden `select`. */
  replacement: string;
  /** The element that acts as the combobox, if the library also works without a `select`. */
  control?: string;
  list?: string;
  option?: string;
  placeholder?: string;
}

const SELECT_LIBRARIES: Record<string, SelectLibrary> = {
  select2: { replacement: '.select2-container' },
  Chosen: { replacement: '.chosen-container' },
  'Tom Select': { replacement: '.ts-wrapper' },
  'Fomantic UI and Semantic UI': {
    replacement: '.ui.dropdown',
    control:
      '.ui.dropdown > input.search,:is(.ui.dropdown:is(.selection,.inline,.multiple,:has(> input[type=hidden])),input[type=hidden] + .ui.dropdown):not(:has(> input.search))',
    list: '.ui.dropdown .menu',
    option: '.ui.dropdown .menu > .item',
    placeholder: '.ui.dropdown > .default.text',
  },
};

const joinSelectors = (key: keyof SelectLibrary): string =>
  Object.values(SELECT_LIBRARIES)
    .flatMap((library) => library[key] ?? [])
    .join();

export const LIBRARY_REPLACEMENT_SELECTOR = joinSelectors('replacement');
export const LIBRARY_CONTROL_SELECTOR = joinSelectors('control');
export const LIBRARY_LIST_SELECTOR = joinSelectors('list');
export const LIBRARY_OPTION_SELECTOR = joinSelectors('option');
export const LIBRARY_PLACEHOLDER_SELECTOR = joinSelectors('placeholder');
