name: Send two invoices to ${company}
tags: [billing]
session: flows/sign-in.flow.yaml
each:
  - { company: Acme Corp, amount: $300 }
  - { company: Initech, amount: $27 }
steps:
  - runFlow: flows/open-customer.flow.yaml
    with: { company: "${company}" }
  - if: { expectText: Archived, in: details }
    then:
      - executeAction: toggle-archived
  - repeat: 2
    steps:
      - executeAction: send-invoice
      - assertSuccess:
          - entity.added: invoice
  - expectEntity: invoice
    text: ${amount}
    count: 2
