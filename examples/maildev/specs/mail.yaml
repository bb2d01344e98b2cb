before:
  - runFlow: flows/fill-inbox.flow.yaml
  - executeAction: Your invoice
  - assertSuccess:
      - route.changed: "#/email/:id"
scenarios:
  - name: Read a mail as HTML and as text
    steps:
      - expectText: Acme Shop <shop@acme.example>
      - expectText: Hello in colour
      - executeAction: HTML
      - executeAction: Text
      - expectText: Hello in plain words
      - expectNoText: Hello in colour

  - name: Read the headers and the source
    steps:
      - executeAction: HTML
      - executeAction: Headers
      - expectText: lee@example.com
        in: { text: { exact: to } }
      - executeAction: Headers
      - executeAction: Source
      - expectText: "Subject: Your invoice"

  - name: Open an attachment
    steps:
      - executeAction: HTML
      - executeAction: Attachments
      - request: GET /email/${route.id}
        as: mail
      - executeAction: ${mail.attachments[0].generatedFileName}
      - switchTab: /email/:id/attachment/:file
      - expectText: Pay within 30 days

  - name: Download a mail
    steps:
      - executeAction: Download
      - assertSuccess:
          - { kind: download.completed, file: "${route.id}.eml", text: "Subject: Your invoice" }

  - name: Delete a mail
    steps:
      - executeAction: Delete
      - assertSuccess:
          - request.completed: DELETE /email/:id
          - { kind: entity.removed, entity: item, text: Your invoice }
      - expectEntity: item
        count: 1

  - name: Relaying is off
    steps:
      - expectAction: Relay
        state: disabled
