questionnaires:
  triage:
    path: triage
    on_finish: {webhook: "http://127.0.0.1:39671/tickets"}
skills:
  payroll: {kind: faq, path: payroll.yml}
  travel: {kind: faq, path: travel.yml}
router: {ask_share: 1, seed: 0}
# Long enough that nothing recorded here ever expires.
retention: {conversation_days: 36500, rating_days: 36500, decision_days: 36500, run_days: 36500}
