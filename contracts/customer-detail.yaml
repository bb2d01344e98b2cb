# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: customer-detail
declared: true
route: /customers/:id
parts:
  - { action: delete-customer, label: Delete, declared: true }
  - { action: edit-customer, label: Edit, declared: true }
  - { action: toggle-archived, label: [ Archive, Restore ], declared: true }
  - section: details
    label: Details
    declared: true
    parts:
      - { entity: customer, declared: true }
  - section: invoices
    label: Invoices
    declared: true
    parts:
      - { action: send-invoice, label: Send invoice, declared: true }
      - { entity: invoice, declared: true }
  - section: notes
    label: Notes
    declared: true
    parts:
      - form: note-form
        declared: true
        parts:
          - { action: add-note, label: Add note, declared: true, submits: true }
          - { field: text, label: New note, declared: true, type: text, required: true }
      - { entity: note, declared: true }
  - section: sidebar
    declared: true
    parts:
      - { action: go-to-customers, label: Customers, declared: true }
      - { action: go-to-settings, label: Settings, declared: true }
      - { action: sign-out, label: Sign out, declared: true }
  - dialog: delete-dialog
    label: Delete this customer?
    declared: true
    parts:
      - { action: confirm-delete, label: Delete for good, declared: true, confirm: true }
      - { action: keep-customer, label: Keep, declared: true }
