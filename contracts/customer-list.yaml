# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: customer-list
label: Customers
declared: true
route: /customers
parts:
  - { action: export-customers, label: Export CSV, declared: true }
  - { action: new-customer, label: New customer, declared: true }
  - section: filters
    declared: true
    parts:
      - { field: search, label: Search, declared: true, aliases: [ Company or email ], type: text }
      - { field: status, label: Status, declared: true, type: select, options: [ Active, Archived ] }
  - section: sidebar
    declared: true
    parts:
      - { action: go-to-customers, label: Customers, declared: true }
      - { action: go-to-settings, label: Settings, declared: true }
      - { action: sign-out, label: Sign out, declared: true }
  - table: customer-table
    declared: true
    parts:
      - entity: customer
        declared: true
        parts:
          - { action: open-customer, label: "*", declared: true }
