before:
  - runFlow: flows/fill-inbox.flow.yaml
scenarios:
  - name: A new mail shows without a reload
    steps:
      - expectEntity: item
        count: 2
      - runFlow: flows/send.flow.yaml
        with: { subject: Grüße aus Köln }
      - expectEntity: item
        nth: 1
        text: Grüße aus Köln

  - name: Search for ${words}
    each: searches.csv
    steps:
      - fillForm: { Search: "${words}" }
      - expectText: ${found}
      - expectNoText: ${other}

  - name: Mark all as read
    steps:
      - expectText: 2 (+2)
      - executeAction: Mark all emails as read
      - assertSuccess:
          - request.completed: PATCH /email/read-all
      - expectNoText: (+2)

  - name: Deleting all takes two presses
    steps:
      - executeAction: Delete all emails
      - expectText: Your invoice
      - executeAction: Delete all emails
      - assertSuccess:
          - request.completed: DELETE /email/all
      - expectText: No emails

  - name: Open new mail as it arrives
    steps:
      - executeAction: Additional configuration
      - fillForm: { Open new mail: true }
      - reload
      - executeAction: Additional configuration
      - expectField: Open new mail
        value: true
      - runFlow: flows/send.flow.yaml
        with: { subject: Reset your password }
      - expectScreen: "#/email/:id"
      - expectText: Hello in colour
