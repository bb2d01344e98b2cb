tags: [account]
session: flows/sign-in.flow.yaml
before:
  - open: /settings
scenarios:
  - name: Settings are kept, and prices follow the currency
    steps:
      - fillForm: { team: Europe, currency: Euro, digest: true }
        submit: true
      - assertSuccess:
          - toast.contains: Settings saved
      - reload
      - expectField: team
        value: Europe
      - expectField: digest
        value: true
      - executeAction: go-to-customers
      - expectText: €300
        in: { text: Acme Corp }

  - name: Change your name
    lock: profile # the profile is the one thing that all browsers share
    steps:
      - fillForm: { name: Dana Okafor }
        submit: true
      - expectText: Dana Okafor
        in: sidebar
    after:
      - request: PUT /api/profile
        body: { name: Dana Reyes }
