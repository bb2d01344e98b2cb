tags: [billing]
session: flows/sign-in.flow.yaml
scenarios:
  - name: The list shows each customer's plan and price
    steps:
      - open: /customers
      - expectTable: customer-table
        columns: [Company, Email, Plan, Status, Per month]
        startsWith:
          - { Company: Acme Corp, Plan: Pro, Per month: 300 }
          - { Company: Globex, Plan: Enterprise, Per month: 2400 }
      - fillForm: { status: Archived }
      - expectTable: customer-table
        rows:
          - { Company: Initech, Status: Archived }

  - name: Twice the seats cost twice as much
    steps:
      - open: /customers
      - read: Per month
        in: { text: Acme Corp }
        as: price
      - runFlow: flows/open-customer.flow.yaml
        with: { company: Acme Corp }
      - read: Subscription
        as: subscription
      - extract: { regex: '(\d+) seats' }
        from: ${subscription}
        as: seats
      - executeAction: edit-customer
      - fillForm: { seats: "${seats * 2}" }
        submit: true
      - assertSuccess:
          - request.completed: PUT /api/customers/:id
            body: { seats: "${seats * 2}" }
      - executeAction: go-to-customers
      - expectTable: customer-table
        containsRows:
          - { Company: Acme Corp, Per month: "${price * 2}" }

  - name: A renewal date is saved
    vars: { renewal: "${today + 30d}" }
    steps:
      - runFlow: flows/open-customer.flow.yaml
        with: { company: Globex }
      - expectScreen: /customers/:id
      - executeAction: edit-customer
      - fillForm: { renewal: "${renewal}" }
        submit: true
      - read: Renewal
        as: saved
      - expectValue: ${saved}
        equals: ${renewal}
      - request: GET /api/customers/${route.id}
        expect: { name: Globex, renewal: "${renewal}" }
