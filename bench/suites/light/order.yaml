# 6 clicks, 12 fields and 9 checks.
name: Place an order for ${name}
each: [{ name: Ada }, { name: Alan }, { name: Grace }, { name: Edsger }]
steps:
  - open: /
  - expectScreen: Orders
  - executeAction: New order
  - expectScreen: Contact
  - fillForm: { Name: "${name}", Email: buyer@example.com, Phone: 555-0100, Company: Acme }
  - executeAction: Next
  - expectScreen: Address
  - fillForm: { Street: Storgata 1, City: Oslo, Postcode: "0155", Country: Norway }
  - executeAction: Next
  - expectScreen: Goods
  - fillForm: { Product: Lamp, Quantity: 3, Reference: PO-17, Gift wrap: true }
  - executeAction: Next
  - expectScreen: Review
  - expectText: Storgata 1, Oslo, 0155, Norway
  - executeAction: Place order
  - assertSuccess:
      - toast.contains: Order placed
  - expectText: 3 × Lamp for ${name}
  - executeAction: Dismiss
  - expectNoText: Order placed
