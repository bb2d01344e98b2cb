import { COMPONENT_FORM_SCENARIOS, fillAndExpect, MODEL_SCRIPT } from './component-form.ts';
import { defineLibraryTests } from './library-tests.ts';

const renderOptions = (...labels: string[]): string =>
  labels.map((label) => `<ion-select-option>${label}</ion-select-option>`).join('');

defineLibraryTests({
  Ionic: {
    page: `<link rel=stylesheet href=/node_modules/@ionic/core/css/ionic.bundle.css>${MODEL_SCRIPT}
      <script type=module src=/node_modules/@ionic/core/dist/ionic/ionic.esm.js></script>
      <ion-app><ion-content><ion-list>
        <ion-item><ion-input label=Name name=name label-placement=floating></ion-input></ion-item>
        <ion-input label=Email name=email error-text="Enter an email address" helper-text="For receipts"></ion-input>
        <ion-item><ion-textarea label=Bio name=bio></ion-textarea></ion-item>
        <ion-item><ion-select label=Plan name=plan placeholder="Your plan">${renderOptions('Free', 'Pro', 'Team')}<ion-select-option disabled>Legacy</ion-select-option></ion-select></ion-item>
        <ion-item><ion-select label=Skills name=skills multiple value=Design>${renderOptions('Design', 'Sales', 'Support')}</ion-select></ion-item>
        <ion-item><ion-select label=Region name=region value=North>${renderOptions('North', 'South')}</ion-select></ion-item>
        <ion-item><ion-select label=Owner disabled>${renderOptions('Kim')}</ion-select></ion-item>
        <ion-item><ion-select label=Fruit name=fruit interface=action-sheet value=Apple>${renderOptions('Apple', 'Pear')}</ion-select></ion-item>
        <ion-item><ion-select aria-label=Color name=color interface=popover value=Red>${renderOptions('Red', 'Blue')}</ion-select></ion-item>
        <ion-item><ion-select name=pets interface=modal multiple><div slot=label>Pets</div>${renderOptions('Cat', 'Dog')}</ion-select></ion-item>
        <ion-item><ion-checkbox name=terms>Accept terms</ion-checkbox></ion-item>
        <ion-item><ion-toggle name=alerts>Alerts</ion-toggle></ion-item>
        <ion-radio-group name=size value=Small><ion-list-header><ion-label>Size</ion-label></ion-list-header>
          <ion-item><ion-radio value=Small>Small</ion-radio></ion-item><ion-item><ion-radio value=Large>Large</ion-radio></ion-item></ion-radio-group>
        <ion-item><ion-range label=Seats name=seats max=20 value=5></ion-range></ion-item>
        <ion-item><ion-input label="Start date" name=start type=date></ion-input></ion-item>
        </ion-list>
        <ion-searchbar name=query placeholder="Find a member"></ion-searchbar>
        <ion-button id=save>Save</ion-button><ion-button id=publish>Publish</ion-button><ion-button id=invite>Invite</ion-button><ion-button id=more>More</ion-button>
        <ion-toast trigger=save message="Member saved" duration=3000></ion-toast>
        <ion-toast trigger=publish message="Quota exceeded" color=danger duration=3000></ion-toast>
        <ion-popover trigger=more dismiss-on-select=true><ion-list><ion-item button onclick="model.command = 'Archive'; printModel()">Archive</ion-item></ion-list></ion-popover>
        <ion-modal trigger=invite><ion-header><ion-toolbar><ion-title>Invite a member</ion-title></ion-toolbar></ion-header><ion-content>
          <ion-select label=Role name=role>${renderOptions('Viewer', 'Editor')}</ion-select><ion-button onclick="$('ion-modal').dismiss()">Send</ion-button></ion-content></ion-modal>
        <ion-segment value=profile><ion-segment-button value=profile><ion-label>Profile</ion-label></ion-segment-button>
          <ion-segment-button value=billing><ion-label>Billing</ion-label></ion-segment-button></ion-segment>
        <p id=panel>No photo</p><div id=model></div>
      </ion-content></ion-app>
      <script>
        addEventListener('ionChange', ({ target, detail }) => {
          if (target.matches('ion-segment')) return ($('#panel').textContent = 'No invoices');
          if (target.name === 'region') target.value = 'North';
          if (target.name === 'email') target.classList.add('ion-invalid', 'ion-touched');
          model[target.name] = detail.checked ?? detail.value;
          printModel();
        });
      </script>`,
    scenarios: {
      ...COMPONENT_FORM_SCENARIOS,
      'fills a select that opens an action sheet': fillAndExpect('Fruit', 'Pear', 'fruit=Pear'),
      'fills a select that opens a popover': fillAndExpect('Color', 'Blue', 'color=Blue'),
      'fills a select that opens a modal': [
        ...fillAndExpect('Pets', '[Cat, Dog]', 'pets=Cat,Dog'),
        ...fillAndExpect('Name', 'Ada', 'name=Ada'),
      ],
      'fills a search bar': fillAndExpect('Find a member', 'Kim', 'query=Kim'),
    },
  },
});
