import { createAction, createContainer, createField, createPage, createRow } from '../contracts/page-builders.ts';

export const createOrderPage = (item = 'Vase') =>
  createPage([
    createContainer('section', 'New orders', [
      createContainer('form', 'Order', [
        createField('Item', { required: true, value: item }),
        createField('Gift', { type: 'checkbox', value: 'true' }),
        createAction('Place order', { declaredId: 'place', elementId: 'place-button' }),
        createAction('Undo', { states: ['disabled'] }),
      ]),
    ]),
    createContainer('table', 'Orders', [createRow(['Lamp', 'Open'], [createAction('Wipe', { confirm: true })])]),
  ]);
