import { useState } from 'react';
import type { FieldErrors } from '../../model';
import { type Action, useAction } from './action';
import type { Refusal } from './api';

export type Binding<Value> = { name: string; value: Value; error?: string; onChange(value: Value): void };
export type FormState<Values> = {
  action: Action;
  reset(): void;
  bind<Name extends keyof Values & string>(name: Name): Binding<Values[Name]>;
};

/** A form's values, its submit action, and the field errors with which `submit` was last refused. */
export function useForm<Values>(
  actionId: string,
  initial: Values,
  submit: (values: Values) => Promise<string>,
): FormState<Values> {
  const [values, setValues] = useState(initial);
  const [errors, setErrors] = useState<FieldErrors>({});
  const action = useAction(actionId, () => {
    setErrors({});
    return submit(values).catch((error: Refusal) => {
      setErrors(error.fields ?? {});
      throw error;
    });
  });
  return {
    action,
    reset: () => setValues(initial),
    bind: (name) => ({
      name,
      value: values[name],
      error: errors[name],
      onChange: (value) => setValues((before) => ({ ...before, [name]: value })),
    }),
  };
}
