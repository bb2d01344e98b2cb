name: A new name reaches the user's other device
tags: [account]
lock: profile
actors:
  laptop: { session: flows/sign-in.flow.yaml }
  phone:
    session: flows/sign-in.flow.yaml
    use: { viewport: { width: 390, height: 760 } }
steps:
  - open: /settings
  - fillForm: { name: Dana Okafor }
    submit: true
  - switchActor: phone
  - retry: 10s
    steps:
      - open: /settings
      - expectField: name
        value: Dana Okafor
after:
  - request: PUT /api/profile
    body: { name: Dana Reyes }
