tags: [customers]
session: flows/sign-in.flow.yaml
scenarios:
  - name: Create a customer
    tags: [smoke]
    vars: { company: "Hooli ${unique}" }
    steps:
      - open: /customers
      - executeAction: new-customer
      - fillForm:
          name: ${company}
          email: sales@hooli.example
          phone: 555-0142
          plan: Enterprise
          seats: 25
          renewal: 2031-01-15
          billing: Yearly
          newsletter: true
        in: customer-form
      - executeAction: save-customer
      - assertSuccess:
          - route.changed: /customers/:id
          - toast.contains: Customer created
      - expectText: sales@hooli.example
      - expectText: 555-0142
      - expectText: Enterprise, 25 seats
      - expectText: 2031-01-15
      - expectText: Yearly
      - expectText: Subscribed
      - executeAction: go-to-customers
      - expectEntity: customer
        id: ${route.id}
        text: ${company}

  - name: A customer with ${problem} is refused
    each: data/refused-customers.csv
    steps:
      - open: /customers/new
      - fillForm: { name: "${company}", email: "${email}" }
      - executeAction: save-customer
        outcome: error
      - expectField: ${field}
        error: ${message}
      - expectScreen: customer-new

  - name: A failed save is reported and keeps what was typed
    steps:
      - mock: POST /api/customers
        status: 503
        body: { message: The service is down for maintenance }
      - open: /customers/new
      - fillForm: { name: Hooli, email: sales@hooli.example }
      - executeAction: save-customer
        outcome: error
      - assertSuccess:
          - toast.contains: down for maintenance
      - expectField: name
        value: Hooli
      - expectAction: save-customer
