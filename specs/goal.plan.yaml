# Written by cortex-test --plan. Review it and commit it: runs replay it with no model.
# The answers behind this one were scripted, and came from no live model.
version: 1
plans:
  - goal: Add ${company} (art@vandelay.example) as a customer on the Pro plan, and send it an invoice
    from: /customers
    steps:
      - executeAction: new-customer
      - fillForm:
          name: ${company}
          email: art@vandelay.example
          plan: Pro
      - executeAction: save-customer
      - executeAction: send-invoice
