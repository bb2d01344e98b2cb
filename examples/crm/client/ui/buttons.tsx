import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import type { Action } from '../lib/action';
import { navigate } from '../lib/router';

type ButtonProps = ComponentProps<'button'> & { name: string; look?: 'primary' | 'danger' | 'plain' };

/** `name` is what scenarios call the button, whatever its text says. */
export function Button({ name, look = 'plain', ...props }: ButtonProps): ReactNode {
  return <button type="button" className={`button ${look}`} data-ai-role="action" data-ai-action={name} {...props} />;
}

/** A button that shows its action's state, to people and to tests. */
export function ActionButton({
  action,
  disabled,
  ...props
}: Omit<ButtonProps, 'name'> & { action: Action }): ReactNode {
  return (
    <Button
      name={action.id}
      data-ai-state={disabled ? 'disabled' : action.state}
      disabled={disabled || action.state === 'loading'}
      onClick={props.type === 'submit' ? undefined : action.run}
      {...props}
    />
  );
}

export function Link({ name, href, ...props }: ComponentProps<'a'> & { name: string; href: string }): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    navigate(href);
  }
  return <a href={href} onClick={follow} data-ai-role="action" data-ai-action={name} {...props} />;
}
