# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: /#/email/:id
route: /#/email/:id
parts:
  - { action: additional-configuration, label: Additional configuration }
  - { action: attachments, label: Attachments }
  - { action: confirm-your-address, label: Confirm your address }
  - { action: delete, label: Delete }
  - { action: delete-all-emails, label: Delete all emails }
  - { action: download, label: Download }
  - { action: headers, label: Headers }
  - { action: html, label: HTML }
  - { action: maildev, label: MailDev }
  - { action: mark-all-emails-as-read, label: Mark all emails as read }
  - { action: refresh-emails, label: Refresh emails }
  - { action: relay, label: Relay, disabled: true }
  - { action: source, label: Source }
  - { action: text, label: Text }
  - { action: toggle-between-light-and-dark-theme, label: Toggle between light and dark theme }
  - { action: txt, label: "*.txt" }
  - { field: browser-notifications, label: Browser notifications, aliases: [ notifications, toggle-notifications ], type: checkbox }
  - { field: open-new-mail, label: Open new mail, aliases: [ auto-show, toggle-auto-show ], type: checkbox }
  - { field: search, aliases: [ Search... ], type: text }
  - table: table
    parts:
      - { entity: row }
  - entity: item
    parts:
      - { action: "*" }
