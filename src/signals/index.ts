import { actionCompletedSignal, actionFailedSignal } from './action.ts';
import { dialogClosedSignal, dialogOpenedSignal } from './dialog.ts';
import { downloadCompletedSignal } from './download.ts';
import { eventEmittedSignal } from './emitted.ts';
import { entityAddedSignal, entityRemovedSignal } from './entity.ts';
import { formSubmittedSignal } from './form.ts';
import { requestCompletedSignal } from './request.ts';
import { routeChangedSignal } from './route.ts';
import { screenChangedSignal } from './screen.ts';
import { toastClosedSignal, toastContainsSignal } from './toast.ts';
import { validationFailedSignal } from './validation.ts';

export const SIGNALS = [
  routeChangedSignal,
  screenChangedSignal,
  toastContainsSignal,
  toastClosedSignal,
  actionCompletedSignal,
  actionFailedSignal,
  formSubmittedSignal,
  dialogOpenedSignal,
  dialogClosedSignal,
  entityAddedSignal,
  entityRemovedSignal,
  validationFailedSignal,
  requestCompletedSignal,
  downloadCompletedSignal,
  eventEmittedSignal,
] as const;
