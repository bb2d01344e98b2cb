vars: { build: vanillajs }
before:
  - open: /${build}/
  - fillForm: { "What needs to be done?": Buy milk }
  - press: Enter
  - fillForm: { "What needs to be done?": Walk the dog }
  - press: Enter
scenarios:
  - name: Add
    steps:
      - assertSuccess:
          - entity.added: item
            text: Walk the dog
      - expectEntity: item
        in: todo-list
        count: 2
      - expectField: What needs to be done?
        value: ""
      - expectText: 2 items left

  - name: Edit
    steps:
      - executeAction: Buy milk
        click: double
      - fillForm: { text: Buy oat milk }
        in: todo-list
      - press: Enter
      - expectText: Buy oat milk
      - expectNoText: Buy milk

  - name: Cancel an edit
    steps:
      - executeAction: Buy milk
        click: double
      - fillForm: { text: Buy oat milk }
        in: todo-list
      - press: Escape
      - expectText: Buy milk
      - expectNoText: Buy oat milk

  - name: Complete and filter
    steps:
      - fillForm: { checkbox: true }
        in: { text: Buy milk }
      - expectText: 1 item left
      - executeAction: Active
      - expectNoText: Buy milk
      - expectText: Walk the dog
      - executeAction: Completed
      - expectText: Buy milk
      - expectNoText: Walk the dog

  - name: Delete
    steps:
      - hover: Buy milk
      - executeAction: button
        in: { text: Buy milk }
      - assertSuccess:
          - entity.removed: item
            text: Buy milk
      - expectText: Walk the dog
      - expectText: 1 item left

  - name: Reload
    steps:
      - fillForm: { checkbox: true }
        in: { text: Walk the dog }
      - expectText: 1 item left
      - reload
      - expectText: Buy milk
      - expectField: checkbox
        in: { text: Walk the dog }
        value: true
