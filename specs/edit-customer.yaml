tags: [customers]
session: flows/sign-in.flow.yaml
scenarios:
  - name: Edit a customer
    steps:
      - runFlow: flows/open-customer.flow.yaml
        with: { company: Acme Corp }
      - executeAction: edit-customer
      - read: email
        as: email
      - fillForm: { phone: 555-0199, newsletter: false }
        submit: true
      - assertSuccess:
          - toast.contains: Customer updated
      - expectText: 555-0199
      - expectText: ${email}
        in: details
      - expectNoText: Subscribed

  - name: An upgrade changes the price in the list
    steps:
      - givenCustomer: Hooli # a verb of this project's own: see given-customer.ts
        seats: 4
      - executeAction: edit-customer
      - fillForm: { plan: Pro }
        submit: true
      - assertSuccess:
          - screen.changed: customer-detail
      - executeAction: go-to-customers
      - expectText: $100
        in: { text: Hooli }

  - name: Add a note
    steps:
      - givenCustomer: Hooli
      - fillForm: { text: Call back on Monday }
        submit: true
      - assertSuccess:
          - entity.added: note
            text: Call back on Monday
      - expectField: text
        value: ""
      - reload
      - expectEntity: note
        count: 1

  - name: An archived customer cannot be invoiced
    steps:
      - runFlow: flows/open-customer.flow.yaml
        with: { company: Globex }
      - executeAction: toggle-archived
      - assertSuccess:
          - toast.contains: Customer archived
      - expectAction: send-invoice
        state: disabled

  - name: Deleting a customer asks first
    steps:
      - request: POST /api/customers
        body: { name: Hooli, email: sales@hooli.example }
        as: customer
      - open: /customers/${customer.id}
      - executeAction: delete-customer
      - assertSuccess:
          - dialog.opened: Delete this customer?
      - executeAction: keep-customer
      - assertSuccess:
          - dialog.closed: Delete this customer?
      - executeAction: delete-customer
      - executeAction: confirm-delete
        approve: true
      - assertSuccess:
          - route.changed: /customers
          - toast.contains: Customer deleted
      - expectEntity: customer
        text: Acme Corp
      - expectNoText: Hooli
