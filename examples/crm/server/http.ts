import type { ServerResponse } from 'node:http';
import type { FieldErrors, Profile } from '../model';
import type { Workspace } from './seed';

export type Call = {
  params: Record<string, string>;
  query: URLSearchParams;
  body: Record<string, unknown>;
  response: ServerResponse;
  profile: Profile;
  workspace: Workspace;
};

/** Handlers by `METHOD /path/:param`. Text that one returns is sent as it is, and anything else as JSON. */
export type Routes = Record<string, (call: Call) => unknown>;

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly fields?: FieldErrors,
  ) {
    super(message);
  }
}

export function refuseIfAny(fields: FieldErrors): void {
  if (Object.keys(fields).length > 0) throw new HttpError(422, 'Some fields need your attention', fields);
}

export function readCookie(response: ServerResponse, name: string): string | undefined {
  return response.req.headers.cookie?.match(new RegExp(`(?:^|; )${name}=([^;]+)`))?.[1];
}

export function setCookie(response: ServerResponse, name: string, value: string): void {
  response.appendHeader('set-cookie', `${name}=${value}; Path=/; HttpOnly; SameSite=Lax`);
}
