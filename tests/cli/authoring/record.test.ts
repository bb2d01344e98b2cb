import { afterAll, expect, test } from 'vitest';
import { startCrm } from '../../../examples/crm/launch.mjs';
import { startGallery } from '../../browser/gallery/server.mjs';
import { servePages } from '../../support/project.ts';
import { chooseFile, createRecordingProject, runRecordCommand, simulateUserDelay } from '../../support/recording.ts';

const PASSWORD = 'tulip-harbor-42';
const cleanupCallbacks: (() => void)[] = [];
afterAll(() => {
  for (const closeApp of cleanupCallbacks) closeApp();
});

async function registerAppCleanup<App extends { close(): void }>(appPromise: Promise<App>) {
  const app = await appPromise;
  cleanupCallbacks.push(app.close);
  return app;
}

test('a recording of the example app contains no password, overwrites no file and replays', async () => {
  const { url } = await registerAppCleanup(startCrm());
  const project = createRecordingProject({ 'specs/recording.yaml': 'skip: mine\nsteps: [reload]\n' });
  const recordRun = await runRecordCommand(project, [`${url}/login`], async (page) => {
    await page.getByLabel('Email').pressSequentially('dana@example.con');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('m');
    await page.keyboard.press('Tab');
    await page.keyboard.type(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Acme Corp' }).waitFor();
    await simulateUserDelay(page);
    await page.getByRole('link', { name: 'New customer' }).click();
    await page.getByLabel('Company name').waitFor();
    await simulateUserDelay(page);
    await page.getByRole('heading', { name: 'New customer' }).click();
    await simulateUserDelay(page);
    await page.getByLabel('Company name').fill('Hooli ${x}');
    await page.getByLabel('Email').fill('sales@hooli.example');
    await page.getByLabel('Phone').fill('007');
    await page.getByLabel('Plan').press('P');
    await page.getByText('Yearly').click();
    await page.getByText('Send the newsletter').click();
    await page.getByRole('button', { name: /Save|Create/ }).click();
    await page.getByText('Customer created').waitFor();
    await page.getByRole('button', { name: 'Delete' }).waitFor();
    await simulateUserDelay(page);
    await page.getByRole('button', { name: 'Delete' }).click();
    await simulateUserDelay(page);
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await page.waitForURL('**/customers');
  });
  expect(recordRun.code).toBe(0);
  expect(recordRun.output).toContain('Set PASSWORD');
  const scenario = project.readFile('specs/recording-2.yaml');
  expect(scenario + recordRun.output).not.toContain(PASSWORD);
  expect(scenario).toContain(`
  - fillForm:
      email: dana@example.com
      password: \${secret.PASSWORD}
  - press: Enter
`);
  expect(scenario).toContain(`
  - fillForm:
      name: Hooli $\${x}
      email: sales@hooli.example
      phone: "007"
      plan: Pro
      billing: Yearly
      newsletter: true
  - executeAction: save-customer
  - assertSuccess:
      - route.changed: /customers/:id
      - toast.contains: Customer created
      - request.completed: POST /api/customers
`);
  expect(scenario).not.toContain('executeAction: New customer');
  expect(scenario).toContain('- executeAction: confirm-delete\n    approve: true');
  expect(project.readFile('specs/recording.yaml')).toContain('skip: mine');
  const replayRun = await project.runScenarios(url, ['--step-timeout', '10s'], { env: { PASSWORD } });
  expect(replayRun.code, replayRun.output).toBe(0);
});

test('component library widgets are recorded as field values instead of clicks', async () => {
  const { url } = await registerAppCleanup(startGallery('mui'));
  const project = createRecordingProject();
  const recordRun = await runRecordCommand(project, [`${url}/members/new`, '--name', 'New member'], async (page) => {
    const locateOption = (name: string) => page.getByText(name, { exact: true }).locator('visible=true').last();
    const locateField = (name: string) => page.getByRole('combobox', { name }).locator('..');
    await page.getByLabel('Full name').pressSequentially('Ken');
    await locateField('Plan').click();
    await simulateUserDelay(page);
    await locateOption('Pro').click();
    await simulateUserDelay(page);
    await locateField('Country').click();
    await simulateUserDelay(page);
    await page.keyboard.type('Nige');
    await locateOption('Niger').click();
    await simulateUserDelay(page);
    await locateField('Skills').click();
    await simulateUserDelay(page);
    await locateOption('Design').click();
    await simulateUserDelay(page);
    await locateOption('Sales').click();
    await page.keyboard.press('Escape');
    await simulateUserDelay(page);
    await page.getByText('Yearly').click();
    await page.getByText('Accept terms').click();
    await page.getByRole('slider').press('ArrowRight');
    await page.getByLabel('Choose date').click();
    await simulateUserDelay(page);
    await page.getByRole('gridcell', { name: '15' }).click();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await page.getByRole('button', { name: 'Create member' }).click();
    await page.getByText('Member created').first().waitFor();
    await simulateUserDelay(page);
    await page.getByRole('link', { name: 'Members' }).click();
    await page.getByRole('row', { name: 'Alan Turing' }).getByRole('button').waitFor();
    await simulateUserDelay(page);
    await page.getByRole('row', { name: 'Alan Turing' }).getByRole('button').click();
    await simulateUserDelay(page);
    await page.getByRole('menuitem', { name: 'Edit' }).click();
    await simulateUserDelay(page);
    await page.getByLabel('Full name').fill('Alan M. Turing');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Member updated').first().waitFor();
  });
  expect(recordRun.code).toBe(0);
  const scenario = project.readFile('specs/new-member.yaml');
  expect(scenario.replace(/\d\d\/15\/\d{4}/, 'DAY')).toContain(`
  - expectScreen: New member
  - fillForm:
      Full name: Ken
      Plan: Pro
      Country: Niger
      Skills: [ Design, Sales ]
      Billing: Yearly
      Accept terms: true
      Seats: 6
      Start date: DAY
  - executeAction: Create member
`);
  expect(scenario).toContain('- executeAction: Actions\n    in: { text: Alan Turing }');
  const replayRun = await project.runScenarios(url, ['--step-timeout', '10s']);
  expect(replayRun.code, replayRun.output).toBe(0);
});

const NATIVE_CONTROLS_PAGE = `<!doctype html><h1>Chores</h1>
<style>li .x { display: none } li:hover .x { display: inline } section { min-height: 60px; border: 1px solid }</style>
<input placeholder="What next?" onkeyup="if (event.key === 'Enter') { add(this.value); this.value = '' }">
<ul id=list></ul>
<label>Passcode <input type=password id=code></label> <button onclick="code.type = 'text'">Show</button>
<button onclick="note.value = 'Sent ' + code.value">Check</button> <output id=note></output>
<button onclick="if (confirm('Sure?')) note.value = 'Emptied'">Empty</button>
<button onclick="prompt('Your password?')">Unlock</button> <label>Photo <input type=file></label>
<p id=plain>Plain words</p> <p role=status id=old>Hello</p> <script>plain.addEventListener('pointerup', () => old.remove())</script>
<p id=tally>Count</p> <script>tally.addEventListener('click', () => tally.append(' me'))</script>
<section aria-label="Todo"><div draggable=true id=card>Paint</div></section>
<section aria-label="Done" ondragover="event.preventDefault()" ondrop="this.append(card); note.value = 'Moved'"></section>
<button onclick="note.value = 'Outer'">Pay</button> <iframe title="Card" src="/card"></iframe>
<a href="/help">Help</a> <a href="/terms" target=_blank>Terms</a>
<script>
function add(text) {
  const item = document.createElement('li');
  item.innerHTML = '<input type=checkbox> <span></span> <button class=x onclick="this.parentNode.remove()">Drop</button>';
  item.children[1].textContent = text;
  item.children[1].ondblclick = () => (note.value = 'Editing');
  list.append(item);
}
</script>`;

test('keys, hovers, dialogs, drags, frames, tabs and history are recorded, and Ctrl-C saves', async () => {
  const { url } = await servePages({
    '/': NATIVE_CONTROLS_PAGE,
    '/card': `<button onclick="paid.value = 'Paid'">Pay</button><output id=paid></output>`,
    '/help': '<h1>Help</h1>',
    '/about': '<h1>About</h1>',
    '/terms': `<h1>Terms</h1><button onclick="said.value = 'Agreed'">Agree</button><output id=said></output>`,
  });
  const project = createRecordingProject({ 'specs/photo.txt': 'A photo' });
  const terminationMethod = process.platform === 'win32' ? 'close' : 'SIGINT';
  const performUserActions = async (page) => {
    page.on('dialog', (dialog) => dialog.accept('s3cret answer'));
    const actions = [
      () => page.getByPlaceholder('What next?').pressSequentially('Milk\n'),
      () => page.keyboard.type('Milk powder\n'),
      () => page.getByRole('checkbox').first().click(),
      () => page.getByText('Milk powder').dblclick(),
      () => page.getByRole('button', { name: 'Drop' }).click(),
      () => page.getByRole('button', { name: 'Show' }).click(),
      () => page.getByLabel('Passcode').pressSequentially('s3cret word'),
      () => page.getByRole('button', { name: 'Check' }).click(),
      () => page.getByRole('button', { name: 'Empty' }).click(),
      () => page.getByText('Unlock').click(),
      () => chooseFile(page, project.getPath('specs/photo.txt')),
      () => page.getByText('Plain words').click(),
      () => page.getByText('Count').click(),
      () => page.getByText('Paint').dragTo(page.getByRole('region', { name: 'Done' })),
      () => page.getByRole('button', { name: 'Pay' }).click(),
      () => page.frameLocator('iframe').getByRole('button').click(),
      () => page.getByRole('link', { name: 'Help' }).click(),
      () => page.reload(),
      () => page.goto(`${url}/about`),
      () => page.goBack(),
      () => page.goBack(),
      async () => {
        const [tab] = await Promise.all([page.context().waitForEvent('page'), page.getByText('Terms').click()]);
        await simulateUserDelay(tab);
        await tab.getByRole('button').click();
      },
    ];
    for (const performAction of actions) await performAction().then(() => simulateUserDelay(page));
  };
  const recordRun = await runRecordCommand(project, [url, '--output', 'specs/plain.yaml'], performUserActions, {
    end: terminationMethod,
  });
  expect(recordRun.code).toBe(0);
  expect(recordRun.output).not.toContain('may fail');
  const scenario = project.readFile('specs/plain.yaml');
  expect(scenario).not.toMatch(/s3cret|Plain words|""/);
  for (const expectedSteps of [
    '- fillForm: { checkbox: true }\n    in: { text: { exact: Milk } }',
    '- executeAction: Count',
    'dialog: { answer: "${secret.PASSWORD}" }',
    '- fillForm: { Photo: photo.txt }',
    '- executeAction: Milk powder\n    click: double\n  - assertSuccess:\n      - toast.contains: Editing',
    '- hover: Milk powder\n  - executeAction: Drop',
    '- executeAction: Empty\n    dialog: accept',
    '- drag: Paint\n    to: Done',
    '- executeAction: Pay\n    nth: 1',
    '- executeAction: Pay\n    in: Card',
    '- reload\n  - open: /about\n  - back\n  - back',
    '- switchTab: /terms\n  - executeAction: Agree',
  ]) {
    expect(scenario).toContain(expectedSteps);
  }
  const replayRun = await project.runScenarios(url, ['--step-timeout', '10s'], {
    env: { PASSCODE: 'other', PASSWORD: 'another' },
  });
  expect(replayRun.code, replayRun.output).toBe(0);
});

const DIAGRAM_PAGE = `<body style="margin: 0; user-select: none"><div id=part style="width: 80px">Tank</div>
<div id=sheet><svg width=1200 height=600><rect width=1200 height=600 fill=white />
  <g><rect width=90 height=40 fill=tan /><text y=25 pointer-events=none>Pump</text></g>
  <g transform="translate(200)" onclick="note.value = 'Picked'"><rect width=90 height=40 fill=tan /><text y=25 pointer-events=none>Valve</text></g>
</svg></div><output id=note></output>
<script>
part.onmousedown = () => {
  const copy = document.body.appendChild(document.createElement('div'));
  copy.textContent = 'Tank';
  onmousemove = ({ x, y }) => (copy.style = 'position: absolute; left: ' + (x - 9) + 'px; top: ' + (y - 9) + 'px');
  onmouseup = () => copy.remove();
};
</script>`;

test('an SVG shape is identified by its label, and a drop target by the element under the drag preview', async () => {
  const { url } = await servePages({ '/': DIAGRAM_PAGE });
  const project = createRecordingProject();
  await runRecordCommand(project, [url], async (page) => {
    await page.mouse.click(280, 30);
    await simulateUserDelay(page);
    await page.getByText('Tank').hover();
    await page.mouse.down();
    await page.mouse.move(500, 300, { steps: 3 });
    await page.mouse.up();
  });
  expect(project.readFile('specs/recording.yaml')).toContain('- executeAction: Valve');
  expect(project.readFile('specs/recording.yaml')).toContain('- drag: Tank\n    to: sheet');
});
