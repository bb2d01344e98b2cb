// Uses react-select and react-hot-toast. All other controls are native dialog, popover and input elements.
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { Toaster, toast } from 'react-hot-toast';
import Select from 'react-select';
import { BILLING, COUNTRIES, PLANS, SKILLS } from './data';
import { type DialogProps, type FormProps, mountGallery, useMemberForm } from './gallery';
import {
  createTableComponent,
  DraftNameField,
  Field,
  NameAndNotesFields,
  PhoneAndDateFields,
  type RowMenuProps,
} from './native-controls';

function PlanSelect({ value, onChange }: { value: string; onChange(plan: string): void }) {
  const selectedPlan = PLANS.find((plan) => plan.value === value);
  return (
    <Field label="Plan">
      {(id) => (
        <Select
          inputId={id}
          isSearchable={false}
          options={PLANS}
          isOptionDisabled={(plan) => Boolean(plan.disabled)}
          value={selectedPlan}
          onChange={(plan) => onChange(plan?.value ?? '')}
        />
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
      <Field label="Country">
        {(id) => (
          <Select
            inputId={id}
            isClearable
            options={COUNTRIES}
            onChange={(country) => setFieldValue('country', country?.value ?? '')}
          />
        )}
      </Field>
      <Field label="Skills">
        {(id) => (
          <Select
            inputId={id}
            isMulti
            options={SKILLS}
            onChange={(skills) =>
              setFieldValue(
                'skills',
                skills.map(({ value }) => value),
              )
            }
          />
        )}
      </Field>
      <fieldset>
        <legend>Billing</legend>
        {BILLING.map(({ value, label }) => (
          <label key={value}>
            <input
              type="radio"
              name="billing"
              checked={values.billing === value}
              onChange={() => setFieldValue('billing', value)}
            />
            {label}
          </label>
        ))}
      </fieldset>
      <label>
        <input
          type="checkbox"
          checked={values.terms}
          onChange={(event) => setFieldValue('terms', event.target.checked)}
        />
        Accept terms
      </label>
      <label>
        <input
          type="checkbox"
          role="switch"
          aria-checked={values.alerts}
          checked={values.alerts}
          onChange={(event) => setFieldValue('alerts', event.target.checked)}
        />
        Email alerts
      </label>
      <Field label="Seats">
        {(id) => (
          <input
            id={id}
            type="range"
            min={1}
            max={20}
            value={values.seats}
            onChange={(event) => setFieldValue('seats', event.target.valueAsNumber)}
          />
        )}
      </Field>
      <PhoneAndDateFields form={form} />
      <button type="submit">Create member</button>
    </form>
  );
}

function RowMenu({ onEdit, onDelete }: RowMenuProps) {
  const id = useId();
  const menuItemProps = { role: 'menuitem', popoverTarget: id, popoverTargetAction: 'hide' } as const;
  return (
    <>
      <button type="button" popoverTarget={id}>
        Actions
      </button>
      <div id={id} role="menu" popover="auto">
        <button type="button" {...menuItemProps} onClick={onEdit}>
          Edit
        </button>
        <button type="button" {...menuItemProps} onClick={onDelete}>
          Delete
        </button>
      </div>
    </>
  );
}

type ModalProps = DialogProps & { title: string; confirm: string; children: ReactNode };

function Modal({ open, member, title, confirm, children, onCancel, onConfirm }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => (open ? dialog.current?.showModal() : dialog.current?.close()), [open]);
  return (
    <dialog ref={dialog} onCancel={onCancel} style={{ width: 360, overflow: 'visible' }}>
      <h2>{title}</h2>
      {children}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
      <button type="button" onClick={() => onConfirm(member)}>
        {confirm}
      </button>
    </dialog>
  );
}

function EditDialog(props: DialogProps) {
  const [draft, setDraft] = useState(props.member);
  return (
    <Modal {...props} member={draft} title="Edit member" confirm="Save">
      <DraftNameField draft={draft} onChange={setDraft} />
      <PlanSelect value={draft.plan} onChange={(plan) => setDraft({ ...draft, plan })} />
    </Modal>
  );
}

function DeleteDialog(props: DialogProps) {
  return (
    <Modal {...props} title="Delete member" confirm="Delete">
      <p>{props.member.name} will lose access.</p>
    </Modal>
  );
}

mountGallery({
  Form,
  Table: createTableComponent(RowMenu),
  EditDialog,
  DeleteDialog,
  Toaster,
  showToast: toast.success,
});
