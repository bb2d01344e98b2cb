# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: settings
label: Settings
declared: true
route: /settings
parts:
  - section: profile
    label: Profile
    declared: true
    parts:
      - form: profile-form
        declared: true
        parts:
          - { action: save-profile, label: Save profile, declared: true, submits: true }
          - { field: name, label: Your name, declared: true, type: text, required: true, prefilled: true }
  - section: sidebar
    declared: true
    parts:
      - { action: go-to-customers, label: Customers, declared: true }
      - { action: go-to-settings, label: Settings, declared: true }
      - { action: sign-out, label: Sign out, declared: true }
  - section: team-settings
    label: Team
    declared: true
    parts:
      - form: settings-form
        declared: true
        parts:
          - { action: save-settings, label: Save settings, declared: true, submits: true }
          - { field: currency, label: Currency, declared: true, type: select, options: [ Euro, Pound sterling, US dollar ] }
          - { field: digest, label: Email a weekly digest, declared: true, type: checkbox }
          - { field: team, label: Team name, declared: true, type: text, required: true, prefilled: true }
