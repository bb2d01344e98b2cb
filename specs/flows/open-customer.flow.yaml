name: Open a customer from the list
params: [company]
steps:
  - open: /customers
  - executeAction: open-customer
    in: { text: "${company}" }
  - expectScreen: customer-detail
