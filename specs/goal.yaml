name: A goal in plain language replays its saved plan
tags: [customers, planner]
session: flows/sign-in.flow.yaml
vars: { company: "Vandelay ${unique}" }
steps:
  - open: /customers
  - goal: Add ${company} (art@vandelay.example) as a customer on the Pro plan, and send it an invoice
    success:
      - toast.contains: Customer created
      - request.completed: POST /api/customers/:id/invoices
  - expectScreen: ${company}
  - expectEntity: invoice
    count: 1
