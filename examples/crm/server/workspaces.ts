import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { readCookie, setCookie } from './http';
import { seedWorkspace, type Workspace } from './seed';

const KEPT = 500;

/**
 * Each browser gets a copy of the data, so that tests can run in parallel. It is handed out at the first page load
 * or write after signing in. Signing in does neither, so a stored login carries no workspace and can be shared.
 */
export class Workspaces {
  private readonly byId = new Map<string, Workspace>();

  constructor(private readonly seed: number) {}

  /** The browser's workspace, or the seed's data if it has none yet. */
  read(response: ServerResponse): Workspace {
    return this.byId.get(readCookie(response, 'workspace') ?? '') ?? seedWorkspace(this.seed);
  }

  /** The browser's workspace, which is made if it has none yet. */
  claim(response: ServerResponse): Workspace {
    const id = readCookie(response, 'workspace') ?? randomUUID();
    const workspace = this.read(response);
    this.byId.set(id, workspace);
    setCookie(response, 'workspace', id);
    const [oldest = ''] = this.byId.keys();
    if (this.byId.size > KEPT) this.byId.delete(oldest);
    return workspace;
  }
}
