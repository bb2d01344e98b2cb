// Radix has no combobox component. As in shadcn/ui, `Combobox` combines the Radix popover with cmdk.
import { Command } from 'cmdk';
import { AlertDialog, Checkbox, Dialog, DropdownMenu, Popover, RadioGroup, Select, Slider, Switch } from 'radix-ui';
import { useState } from 'react';
import { Toaster, toast } from 'sonner';
import { BILLING, COUNTRIES, getOptionLabel, type Option, PLANS, SKILLS } from './data';
import { type DialogProps, type FormProps, mountGallery, useMemberForm } from './gallery';
import {
  createTableComponent,
  DraftNameField,
  Field,
  NameAndNotesFields,
  PhoneAndDateFields,
  type RowMenuProps,
} from './native-controls';
import { STYLE } from './radix-style';

function PlanSelect({ value, onChange }: { value: string; onChange(plan: string): void }) {
  return (
    <Field label="Plan">
      {(id) => (
        <Select.Root value={value} onValueChange={onChange}>
          <Select.Trigger id={id}>
            <Select.Value />
            <Select.Icon />
          </Select.Trigger>
          <Select.Portal>
            <Select.Content className="popup">
              <Select.Viewport>
                {PLANS.map((plan) => (
                  <Select.Item key={plan.value} value={plan.value} disabled={plan.disabled}>
                    <Select.ItemText>{plan.label}</Select.ItemText>
                  </Select.Item>
                ))}
              </Select.Viewport>
            </Select.Content>
          </Select.Portal>
        </Select.Root>
      )}
    </Field>
  );
}

type ComboboxProps = {
  label: string;
  options: Option[];
  selectedValues: string[];
  multiple?: boolean;
  onChange(selectedValues: string[]): void;
};

function Combobox({ label, options, selectedValues, multiple, onChange }: ComboboxProps) {
  const [open, setOpen] = useState(false);
  function toggleOption(value: string) {
    if (selectedValues.includes(value)) onChange(selectedValues.filter((selectedValue) => selectedValue !== value));
    else onChange(multiple ? [...selectedValues, value] : [value]);
    setOpen(Boolean(multiple));
  }
  return (
    <Field label={label}>
      {(id) => (
        <Popover.Root open={open} onOpenChange={setOpen}>
          <Popover.Trigger id={id} role="combobox">
            {selectedValues.map((value) => getOptionLabel(options, value)).join(', ') || 'Select…'}
          </Popover.Trigger>
          <Popover.Portal>
            <Popover.Content className="popup fades">
              <Command>
                <Command.Input placeholder="Search…" />
                <Command.List>
                  <Command.Empty>Nothing found.</Command.Empty>
                  {options.map((option) => (
                    <Command.Item key={option.value} onSelect={() => toggleOption(option.value)}>
                      {option.label}
                    </Command.Item>
                  ))}
                </Command.List>
              </Command>
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
      )}
    </Field>
  );
}

function Form(props: FormProps) {
  const form = useMemberForm(props);
  const { values, setFieldValue } = form;
  return (
    <form noValidate onSubmit={form.submitForm}>
      <NameAndNotesFields form={form} />
      <PlanSelect value={values.plan} onChange={(plan) => setFieldValue('plan', plan)} />
      <Combobox
        label="Country"
        options={COUNTRIES}
        selectedValues={[values.country]}
        onChange={([country]) => setFieldValue('country', country ?? '')}
      />
      <Combobox
        label="Skills"
        multiple
        options={SKILLS}
        selectedValues={values.skills}
        onChange={(skills) => setFieldValue('skills', skills)}
      />
      <p id="billing-label">Billing</p>
      <RadioGroup.Root
        aria-labelledby="billing-label"
        value={values.billing}
        onValueChange={(billing) => setFieldValue('billing', billing)}
      >
        {BILLING.map(({ value, label }) => (
          <div key={value}>
            <RadioGroup.Item id={value} value={value} className="box">
              <RadioGroup.Indicator>●</RadioGroup.Indicator>
            </RadioGroup.Item>
            <label htmlFor={value}>{label}</label>
          </div>
        ))}
      </RadioGroup.Root>
      <Field label="Accept terms">
        {(id) => (
          <Checkbox.Root
            id={id}
            className="box"
            checked={values.terms}
            onCheckedChange={(checkedState) => setFieldValue('terms', checkedState === true)}
          >
            <Checkbox.Indicator>✓</Checkbox.Indicator>
          </Checkbox.Root>
        )}
      </Field>
      <Field label="Email alerts">
        {(id) => (
          <Switch.Root
            id={id}
            className="switch"
            checked={values.alerts}
            onCheckedChange={(checkedState) => setFieldValue('alerts', checkedState)}
          >
            <Switch.Thumb className="thumb" />
          </Switch.Root>
        )}
      </Field>
      <p id="seats-label">Seats</p>
      <Slider.Root
        className="slider"
        min={1}
        max={20}
        value={[values.seats]}
        onValueChange={([seats = 1]) => setFieldValue('seats', seats)}
      >
        <Slider.Track className="track" />
        <Slider.Thumb className="thumb" aria-labelledby="seats-label" />
      </Slider.Root>
      <PhoneAndDateFields form={form} />
      <button type="submit">Create member</button>
    </form>
  );
}

function RowMenu({ onEdit, onDelete }: RowMenuProps) {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>Actions</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup fades">
          <DropdownMenu.Item onSelect={onEdit}>Edit</DropdownMenu.Item>
          <DropdownMenu.Item onSelect={onDelete}>Delete</DropdownMenu.Item>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function EditDialog({ open, member, onCancel, onConfirm }: DialogProps) {
  const [draft, setDraft] = useState(member);
  return (
    <Dialog.Root open={open} onOpenChange={onCancel}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="dialog" aria-describedby={undefined}>
          <Dialog.Title>Edit member</Dialog.Title>
          <DraftNameField draft={draft} onChange={setDraft} />
          <PlanSelect value={draft.plan} onChange={(plan) => setDraft({ ...draft, plan })} />
          <Dialog.Close>Cancel</Dialog.Close>
          <button type="button" onClick={() => onConfirm(draft)}>
            Save
          </button>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function DeleteDialog({ open, member, onCancel, onConfirm }: DialogProps) {
  return (
    <AlertDialog.Root open={open} onOpenChange={onCancel}>
      <AlertDialog.Portal>
        <AlertDialog.Overlay className="overlay" />
        <AlertDialog.Content className="dialog">
          <AlertDialog.Title>Delete member</AlertDialog.Title>
          <AlertDialog.Description>{member.name} will lose access.</AlertDialog.Description>
          <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
          <AlertDialog.Action onClick={() => onConfirm(member)}>Delete</AlertDialog.Action>
        </AlertDialog.Content>
      </AlertDialog.Portal>
    </AlertDialog.Root>
  );
}

document.head.append(Object.assign(document.createElement('style'), { textContent: STYLE }));
mountGallery({
  Form,
  Table: createTableComponent(RowMenu),
  EditDialog,
  DeleteDialog,
  Toaster,
  showToast: toast.success,
});
