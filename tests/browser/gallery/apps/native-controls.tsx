// Native HTML controls, for the libraries that have no equivalent component.
import { type ComponentType, type ReactNode, useId } from 'react';
import { IMaskInput } from 'react-imask';
import { getOptionLabel, type Member, PHONE_MASK, PLANS } from './data';
import type { TableProps, useMemberForm } from './gallery';

export type RowMenuProps = { onEdit(): void; onDelete(): void };
type FieldsProps = { form: ReturnType<typeof useMemberForm> };

export function Field({ label, children }: { label: string; children(id: string): ReactNode }) {
  const id = useId();
  return (
    <div style={{ display: 'grid', gap: 4, marginBlock: 12 }}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function NameAndNotesFields({ form: { values, error, setFieldValue } }: FieldsProps) {
  return (
    <>
      <Field label="Full name">
        {(id) => (
          <input
            id={id}
            required
            aria-invalid={Boolean(error)}
            aria-describedby="name-error"
            value={values.name}
            onChange={(event) => setFieldValue('name', event.target.value)}
          />
        )}
      </Field>
      <small id="name-error">{error}</small>
      <Field label="Notes">
        {(id) => (
          <textarea id={id} value={values.notes} onChange={(event) => setFieldValue('notes', event.target.value)} />
        )}
      </Field>
    </>
  );
}

export function PhoneAndDateFields({ form: { values, setFieldValue } }: FieldsProps) {
  return (
    <>
      <Field label="Phone">
        {(id) => (
          <IMaskInput
            id={id}
            mask={PHONE_MASK}
            value={values.phone}
            onAccept={(phone) => setFieldValue('phone', phone)}
          />
        )}
      </Field>
      <Field label="Start date">
        {(id) => (
          <input
            id={id}
            type="date"
            value={values.start}
            onChange={(event) => setFieldValue('start', event.target.value)}
          />
        )}
      </Field>
    </>
  );
}

export function DraftNameField({ draft, onChange }: { draft: Member; onChange(draft: Member): void }) {
  return (
    <Field label="Full name">
      {(id) => (
        <input id={id} value={draft.name} onChange={(event) => onChange({ ...draft, name: event.target.value })} />
      )}
    </Field>
  );
}

export function createTableComponent(RowMenu: ComponentType<RowMenuProps>): ComponentType<TableProps> {
  return ({ members, onEdit, onDelete }) => (
    <table cellPadding={8}>
      <thead>
        <tr>
          <th>Name</th>
          <th>Plan</th>
          <th />
        </tr>
      </thead>
      <tbody>
        {members.map((member) => (
          <tr key={member.id}>
            <td>{member.name}</td>
            <td>{getOptionLabel(PLANS, member.plan)}</td>
            <td>
              <RowMenu onEdit={() => onEdit(member)} onDelete={() => onDelete(member)} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
