export const manifest = {
  modules: {
    home: { route: '/', actions: [{ id: 'Ping' }, { id: 'Pong', confirm: true }] },
    order: {
      route: '/new',
      actions: [{ id: 'Place order' }],
      fields: [{ id: 'Item' }, { id: 'Size', type: 'select', options: ['Small'] }],
    },
  },
};
