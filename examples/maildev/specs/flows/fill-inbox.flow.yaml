steps:
  - request: DELETE /email/all
  - runFlow: send.flow.yaml
    with: { subject: Welcome to Acme }
  - runFlow: send.flow.yaml
    with: { subject: Your invoice, to: lee@example.com }
  - open: /
