import { COMPONENT_FORM_SCENARIOS, MODEL_SCRIPT } from './component-form.ts';
import { defineLibraryTests } from './library-tests.ts';

const BASE_PATH = '/node_modules/@shoelace-style/shoelace/cdn';
const renderOptions = (...labels: string[]): string =>
  labels.map((label) => `<sl-option value=${label}>${label}</sl-option>`).join('');

defineLibraryTests({
  Shoelace: {
    page: `<link rel=stylesheet href=${BASE_PATH}/themes/light.css><script type=module src=${BASE_PATH}/shoelace.js></script>${MODEL_SCRIPT}
      <form>
        <sl-input label=Name name=name required></sl-input>
        <sl-input label=Email name=email></sl-input>
        <sl-textarea label=Bio name=bio></sl-textarea>
        <sl-select label=Plan name=plan>${renderOptions('Free', 'Pro', 'Team')}<sl-option value=Legacy disabled>Legacy</sl-option></sl-select>
        <sl-select label=Skills name=skills multiple clearable value=Design>${renderOptions('Design', 'Sales', 'Support')}</sl-select>
        <sl-select label=Region name=region value=North>${renderOptions('North', 'South')}</sl-select>
        <sl-select label=Owner disabled>${renderOptions('Kim')}</sl-select>
        <sl-checkbox name=terms>Accept terms</sl-checkbox><sl-switch name=alerts>Alerts</sl-switch>
        <sl-radio-group label=Size name=size value=Small><sl-radio value=Small>Small</sl-radio><sl-radio value=Large>Large</sl-radio></sl-radio-group>
        <sl-range label=Seats name=seats max=20 value=5></sl-range>
        <sl-input label="Start date" name=start type=date></sl-input>
      </form>
      <sl-button onclick="$('[variant=success]').toast()">Save</sl-button><sl-button onclick="$('[variant=danger]').toast()">Publish</sl-button>
      <sl-button onclick="$('sl-dialog').show()">Invite</sl-button>
      <sl-dropdown><sl-button slot=trigger caret>More</sl-button><sl-menu><sl-menu-item value=Archive>Archive</sl-menu-item></sl-menu></sl-dropdown>
      <sl-alert variant=success duration=3000>Member saved</sl-alert><sl-alert variant=danger duration=3000>Quota exceeded</sl-alert>
      <sl-dialog label="Invite a member"><sl-select label=Role name=role hoist>${renderOptions('Viewer', 'Editor')}</sl-select>
        <sl-button slot=footer onclick="$('sl-dialog').hide()">Send</sl-button></sl-dialog>
      <sl-tab-group><sl-tab slot=nav panel=profile>Profile</sl-tab><sl-tab slot=nav panel=billing>Billing</sl-tab>
        <sl-tab-panel name=profile>No photo</sl-tab-panel><sl-tab-panel name=billing>No invoices</sl-tab-panel></sl-tab-group>
      <div id=model></div>
      <script>
        addEventListener('sl-change', ({ target }) => {
          if (target.name === 'region') target.value = 'North';
          if (target.name === 'email') target.setCustomValidity('Enter an email address');
          model[target.name] = target.checked ?? target.value;
          printModel();
        });
        addEventListener('sl-select', ({ detail }) => {
          model.command = detail.item.value;
          printModel();
        });
      </script>`,
    scenarios: COMPONENT_FORM_SCENARIOS,
  },
});
