import { type ComponentProps, type FormEvent, type ReactNode, useId } from 'react';
import type { Action } from '../lib/action';
import type { Binding } from '../lib/form';

type FieldProps<Value> = Binding<Value> & { label: string };
type ChoiceProps<Value extends string> = FieldProps<Value> & { options: Record<Value, string> };
type TextProps = FieldProps<string> & Pick<ComponentProps<'input'>, 'type' | 'required' | 'placeholder'>;

/** `name` is what scenarios call the field, whatever its label says. */
function annotate(name: string, type: string): object {
  return { 'data-ai-role': 'field', 'data-ai-id': name, 'data-ai-field-type': type };
}

export function Form({ name, action, children }: { name: string; action: Action; children: ReactNode }): ReactNode {
  function submit(event: FormEvent): void {
    event.preventDefault();
    action.run();
  }
  return (
    <form className="form" noValidate onSubmit={submit} data-ai-role="form" data-ai-id={name}>
      {children}
    </form>
  );
}

export function TextField({ name, label, value, error, onChange, type = 'text', ...input }: TextProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type={type}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        aria-invalid={Boolean(error)}
        aria-describedby={error && `${id}-error`}
        data-ai-required={Boolean(input.required)}
        {...annotate(name, type)}
        {...input}
      />
      {error && <small id={`${id}-error`}>{error}</small>}
    </div>
  );
}

export function SelectField<Value extends string>({
  name,
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        {...annotate(name, 'select')}
      >
        {Object.entries<string>(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function RadioField<Value extends string>({
  name,
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <fieldset className="field" {...annotate(name, 'radio')}>
      <legend>{label}</legend>
      {Object.entries<string>(options).map(([option, text]) => (
        <label key={option} className="choice">
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === value}
            onChange={() => onChange(option as Value)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function CheckboxField({ name, label, value, onChange }: FieldProps<boolean>): ReactNode {
  return (
    <label className="choice wide">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.target.checked)}
        {...annotate(name, 'checkbox')}
      />
      {label}
    </label>
  );
}
