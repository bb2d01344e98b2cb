import type { ServerResponse } from 'node:http';
import type { Profile } from '../model';
import { HttpError, type Routes, readCookie, refuseIfAny, setCookie } from './http';

// A demonstration has one user with a known password. Do not copy this file into a real app.
export const USER: Profile = { name: 'Dana Reyes', email: 'dana@example.com' };
const PASSWORD = 'tulip-harbor-42';

export const SIGN_IN = 'POST /api/session';

export function isSignedIn(response: ServerResponse): boolean {
  return readCookie(response, 'session') === 'signed-in';
}

export const accountRoutes: Routes = {
  [SIGN_IN]({ body, response, profile, workspace }) {
    if (body.email !== USER.email || body.password !== PASSWORD) throw new HttpError(401, 'Wrong email or password');
    setCookie(response, 'session', 'signed-in');
    return { profile, settings: workspace.settings };
  },

  'DELETE /api/session': ({ response }) => setCookie(response, 'session', 'signed-out'),

  'GET /api/account': ({ profile, workspace }) => ({ profile, settings: workspace.settings }),

  'PUT /api/settings'({ body, workspace }) {
    if (!body.team) refuseIfAny({ team: 'Enter a team name' });
    return Object.assign(workspace.settings, body);
  },

  // Unlike a workspace, the profile is the same for every browser: scenarios that change it share a lock.
  'PUT /api/profile'({ body, profile }) {
    if (!body.name) refuseIfAny({ name: 'Enter your name' });
    return Object.assign(profile, { name: body.name });
  },
};
