# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: customer-edit
declared: true
route: /customers/:id/edit
parts:
  - form: customer-form
    declared: true
    parts:
      - { action: cancel, label: Cancel, declared: true }
      - { action: save-customer, label: Save customer, declared: true, submits: true }
      - { field: billing, label: Billing, declared: true, type: radio, options: [ Monthly, Yearly ] }
      - { field: email, label: Email, declared: true, type: email, required: true, prefilled: true }
      - { field: name, label: Company name, declared: true, type: text, required: true, prefilled: true }
      - { field: newsletter, label: Send the newsletter, declared: true, type: checkbox }
      - { field: phone, label: Phone, declared: true, type: tel }
      - { field: plan, label: Plan, declared: true, type: select, options: [ Enterprise, Pro, Starter ] }
      - { field: renewal, label: Renewal date, declared: true, type: date }
      - { field: seats, label: Seats, declared: true, type: number }
  - section: sidebar
    declared: true
    parts:
      - { action: go-to-customers, label: Customers, declared: true }
      - { action: go-to-settings, label: Settings, declared: true }
      - { action: sign-out, label: Sign out, declared: true }
