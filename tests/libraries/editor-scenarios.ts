// Scenarios that every editor library must pass. Each page has a "Print" button that prints the library's own model.
const CODE = 'if (a) {\n\tcall("x", [1,\n      2]);\n\n  // it\'s <b>\n}';
const LONG_TEXT = Array.from({ length: 300 }, (_, index) => `line ${index + 1};`).join('\n');
const quote = JSON.stringify;

/** Percent-encoding makes whitespace comparable. */
export const PRINT_BUTTON = `<button type=button onclick="appendText('Model [' + encodeURIComponent(getModelText()) + ']')">Print</button>`;

export function expectModelText(text: string): string[] {
  return ['executeAction: Print', `expectText: { contains: "Model [${encodeURIComponent(text)}]" }`];
}

function fillAndCheck(name: string, text: string): string[] {
  return [
    `fillForm: { ${name}: ${quote(text)} }`,
    `expectField: ${name}, value: ${quote(text)}`,
    ...expectModelText(text),
  ];
}

/** The editor `name` must initially contain "old". */
export function createEditorScenarios(name: string): Record<string, string[]> {
  return {
    'replaces the content': [`expectField: ${name}, value: old`, ...fillAndCheck(name, 'new & <b>text</b>')],
    'is cleared, and filled again': [...fillAndCheck(name, ''), ...fillAndCheck(name, 'one\ntwo')],
    'holds a document that is longer than the viewport': [
      ...fillAndCheck(name, LONG_TEXT),
      `expectField: ${name}, value: ${quote(LONG_TEXT.replace('line 2;', 'line 0;'))}  # expectation-failed`,
    ],
    'replaces a long document': [`fillForm: { ${name}: ${quote(LONG_TEXT)} }`, ...fillAndCheck(name, 'short')],
    'receives keys': [
      `fillForm: { ${name}: ab }, typing: keys`,
      'executeAction: Print',
      `press: End, on: ${name}`,
      `expectField: ${name}, value: ab`,
      `press: c, on: ${name}`,
      ...expectModelText('abc'),
    ],
    'reports its focus': [
      `press: End, on: ${name}`,
      `expectField: ${name}, state: focused, value: { regex: ^old }`,
      'executeAction: Print',
      `expectField: ${name}, state: focused  # expectation-failed: is not focused`,
    ],
    'receives a secret': [
      'executeAction: Mark sensitive',
      `fillForm: { ${name}: "s3cret(value\\nsecond" }`,
      'executeAction: Check secret',
      'expectText: Secret matches',
    ],
  };
}

export function createCodeScenarios(name: string): Record<string, string[]> {
  return {
    ...createEditorScenarios(name),
    'keeps indentation and unbalanced brackets': [
      ...fillAndCheck(name, CODE),
      ...fillAndCheck(name, '(["'),
      `expectField: ${name}, value: ${quote('([""])')}  # expectation-failed`,
    ],
  };
}

export const EDITOR_BUTTONS = `${PRINT_BUTTON}
  <button type=button onclick="for (const view of [window, ...Array.from(frames)]) view.document.documentElement.dataset.aiSensitive = 'true'">Mark sensitive</button>
  <button type=button onclick="appendText(getModelText() === 's3cret(value\\nsecond' ? 'Secret matches' : 'Secret differs')">Check secret</button>`;
