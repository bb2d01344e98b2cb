tags: [customers]
session: flows/sign-in.flow.yaml
before:
  - open: /customers
scenarios:
  - name: Search for a customer
    tags: [smoke]
    steps:
      - fillForm: { search: GLOBEX }
      - expectEntity: customer
        count: 1
      - expectEntity: customer
        text: Globex
      - fillForm: { search: nobody at all }
      - expectText: No customers match
      - fillForm: { search: "" }
      - expectEntity: customer
        text: Acme Corp

  - name: Filter by status on a phone
    use: { viewport: { width: 390, height: 760 } }
    steps:
      - fillForm: { status: Archived }
      - expectEntity: customer
        text: Initech
      - expectNoText: Acme Corp
      - fillForm: { status: Active }
      - expectEntity: customer
        text: Acme Corp
      - expectNoText: Initech

  - name: Export the list
    steps:
      - executeAction: export-customers
      - assertSuccess:
          - download.completed: customers.csv
            text: Acme Corp,hello@acme-corp.example,pro,12
