params:
  subject:
  to: kim@example.com
steps:
  - request: POST ${sender}/send
    body:
      from: Acme Shop <shop@acme.example>
      to: ${to}
      subject: ${subject}
      text: Hello in plain words
      html: <h1>Hello in colour</h1><a href="/healthz">Confirm your address</a>
      attachments: [{ filename: terms.txt, content: Pay within 30 days }]
