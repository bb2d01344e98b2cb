# Each app renders the request body as "key=value;", so these scenarios assert both submitted and displayed values.
before:
  - open: /members/new
scenarios:
  - name: Every field type is submitted
    steps:
      - fillForm:
          Full name: Edsger Dijkstra
          Notes: Prefers a fountain pen
          Plan: Pro
          Country: Niger
          Skills: [Design, Sales]
          Billing: Yearly
          Accept terms: true
          Email alerts: false
          Seats: 12
          Phone: "5550123456"
          Start date: 2027-03-15
      - executeAction: Create member
      - assertSuccess:
          - request.completed: POST /api/members
          - toast.contains: Member created
      - expectText: name=Edsger Dijkstra;
      - expectText: notes=Prefers a fountain pen;
      - expectText: plan=pro;
      - expectText: country=niger;
      - expectText: skills=design,sales;
      - expectText: billing=yearly;
      - expectText: terms=true;
      - expectText: alerts=false;
      - expectText: seats=12;
      - expectText: phone=(555) 012-3456;
      - expectText: start=2027-03-15;

  - name: A required field shows its error, and then accepts a value
    steps:
      - expectField: Full name
        required: true
        error: false
      - executeAction: Create member
        outcome: error
      - assertSuccess:
          - validation.failed: Full name
      - expectField: Full name
        error: Enter a name
      - expectNoText: Received by the server
      - fillForm: { Full name: Barbara Liskov }
        submit: true
      - expectText: name=Barbara Liskov;

  - name: Field values are read as displayed
    steps:
      - expectField: Plan
        value: Free
      - expectField: Billing
        value: Monthly
      - expectField: Accept terms
        value: false
      - expectField: Email alerts
        value: true
      - expectField: Seats
        value: 5
      - fillForm: { Plan: Enterprise, Country: Guinea, Skills: [Marketing, Support], Phone: "5550123456" }
      - expectField: Plan
        value: Enterprise
      - expectField: Country
        value: Guinea
      - expectField: Skills
        value: [Marketing, Support]
      - expectField: Phone
        value: (555) 012-3456

  - name: A second fillForm replaces the values of the first
    steps:
      - fillForm: { Plan: Pro Plus, Country: France, Skills: [Design, Sales], Seats: 20, Start date: 2027-01-31 }
      - fillForm:
          { Full name: Ken, Plan: Pro, Country: Vietnam, Skills: [Sales, Support], Seats: 1, Start date: 2028-02-29 }
        submit: true
      - expectText: plan=pro;
      - expectText: country=vietnam;
      - expectText: skills=sales,support;
      - expectText: seats=1;
      - expectText: start=2028-02-29;

  - name: Options are deselected, and an empty value clears a field
    steps:
      - fillForm: { Full name: Ken, Country: Peru, Skills: [Design, Sales], Start date: 2027-03-04 }
      - fillForm: { Skills: Design }
        submit: true
      - expectText: skills=design;
      - expectField: Start date
        value: 2027-03-04
      - fillForm: { Country: "", Skills: "" }
        submit: true
      - expectText: country=;
      - expectText: skills=;
      - expectText: start=2027-03-04;

  - name: Filling a field with its current value changes nothing
    steps:
      - fillForm: { Full name: Ken, Plan: Free, Billing: Monthly, Accept terms: false, Email alerts: true, Seats: 5 }
        submit: true
      - expectText: plan=free;
      - expectText: billing=monthly;
      - expectText: terms=false;
      - expectText: alerts=true;
      - expectText: seats=5;
