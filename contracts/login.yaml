# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: login
declared: true
route: /login
parts:
  - form: login-form
    declared: true
    parts:
      - { action: sign-in, label: Sign in, declared: true, submits: true }
      - { field: email, label: Email, declared: true, type: email, required: true }
      - { field: password, label: Password, declared: true, type: password, required: true }
