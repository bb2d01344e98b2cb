before:
  - open: /members
scenarios:
  - name: A member is edited through the row's menu and a dialog
    steps:
      - expectScreen: Members
      - expectEntity: row
        count: 3
      - executeAction: Actions
        in: { text: Alan Turing }
      - executeAction: Edit
      - assertSuccess:
          - dialog.opened: Edit member
      - expectField: Full name
        value: Alan Turing
      - fillForm: { Full name: Alan M. Turing, Plan: Pro Plus }
        in: Edit member
      - executeAction: Save
      - assertSuccess:
          - request.completed: PUT /api/members/2
          - dialog.closed: Edit member
          - toast.contains: Member updated
      - expectText: id=2; name=Alan M. Turing; plan=pro-plus;
      - expectText: Pro Plus
        in: { text: Alan M. Turing }

  - name: A cancelled deletion keeps the row
    steps:
      - executeAction: Actions
        in: { text: Grace Hopper }
      - executeAction: Delete
      - expectText: Grace Hopper will lose access
        in: Delete member
      - executeAction: Cancel
      - assertSuccess:
          - dialog.closed: Delete member
      - expectEntity: row
        count: 3
      - expectNoText: Received by the server

  - name: Escape closes a menu
    steps:
      - executeAction: Actions
        in: { text: Ada Lovelace }
      - expectAction: Edit
      - press: Escape
      - expectAction: Edit
        state: absent

  - name: Deleting every member leaves no rows
    steps:
      - executeAction: Actions
        in: { text: Alan Turing }
      - executeAction: Delete
      - executeAction: Delete
        in: Delete member
      - assertSuccess:
          - toast.contains: Member deleted
          - entity.removed: row
            text: Alan Turing
      - expectText: deleted=2;
      - repeat: 2
        steps:
          - executeAction: Actions
            nth: 1
          - executeAction: Delete
          - executeAction: Delete
            in: Delete member
          - assertSuccess:
              - toast.contains: Member deleted
              - dialog.closed: Delete member
      - expectText: deleted=3;
      - expectEntity: row
        count: 0
