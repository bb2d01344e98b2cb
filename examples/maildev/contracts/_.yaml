# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: /
route: /
parts:
  - { action: additional-configuration, label: Additional configuration }
  - { action: configure-your-project, label: Configure your project }
  - { action: delete-all-emails, label: Delete all emails }
  - { action: github-repository, label: GitHub repository }
  - { action: maildev, label: MailDev }
  - { action: mark-all-emails-as-read, label: Mark all emails as read }
  - { action: refresh-emails, label: Refresh emails }
  - { action: toggle-between-light-and-dark-theme, label: Toggle between light and dark theme }
  - { field: browser-notifications, label: Browser notifications, aliases: [ notifications, toggle-notifications ], type: checkbox }
  - { field: open-new-mail, label: Open new mail, aliases: [ auto-show, toggle-auto-show ], type: checkbox }
  - { field: search, aliases: [ Search... ], type: text }
  - entity: item
    parts:
      - { action: "*" }
