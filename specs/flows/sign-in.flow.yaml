name: Sign in
steps:
  - open: /login
  - fillForm: { email: dana@example.com, password: "${secret.CRM_PASSWORD}" }
    submit: true
  - assertSuccess:
      - route.changed: /customers
