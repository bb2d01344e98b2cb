scenarios:
  - name: Create a member
    steps:
      - open: /members/new
      - fillForm:
          Full name: Edsger Dijkstra
          Plan: Pro
          Country: Norway
          Skills: [Design, Sales]
          Billing: Yearly
          Accept terms: true
      - executeAction: Create member
      - assertSuccess:
          - toast.contains: Member created
      - expectText: plan=pro; country=norway; skills=design,sales; billing=yearly; terms=true;

  - name: Edit a member
    steps:
      - open: /members
      - executeAction: Actions
        in: { text: Alan Turing }
      - executeAction: Edit
      - expectField: Full name
        value: Alan Turing
      - fillForm: { Full name: Alan M. Turing, Plan: Enterprise }
      - executeAction: Save
      - assertSuccess:
          - toast.contains: Member updated
          - dialog.closed: Edit member
      - expectText: Enterprise
        in: { text: Alan M. Turing }

  - name: Delete a member at the second attempt
    steps:
      - open: /members
      - executeAction: Actions
        in: { text: Grace Hopper }
      - executeAction: Delete
      - expectText: Grace Hopper will lose access
      - executeAction: Cancel
      - executeAction: Actions
        in: { text: Grace Hopper }
      - executeAction: Delete
      - executeAction: Delete
        in: Delete member
      - assertSuccess:
          - toast.contains: Member deleted
      - expectEntity: row
        count: 2
