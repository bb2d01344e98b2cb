tags: [account]
scenarios:
  - name: Sign in
    tags: [smoke]
    lock: profile # it reads the name that a scenario in settings.yaml changes
    steps:
      - runFlow: flows/sign-in.flow.yaml
      - expectScreen: customer-list
      - expectText: Dana Reyes
        in: sidebar

  - name: A wrong password is refused
    steps:
      - open: /login
      - fillForm: { email: dana@example.com, password: a-bad-guess }
      - executeAction: sign-in
        outcome: error
      - assertSuccess:
          - toast.contains: Wrong email or password
      - expectScreen: login

  - name: Signing out closes the app's pages
    session: { flow: flows/sign-in.flow.yaml, shared: false }
    steps:
      - open: /customers
      - executeAction: sign-out
      - assertSuccess:
          - route.changed: /login
      - open: /settings
      - expectScreen: login
