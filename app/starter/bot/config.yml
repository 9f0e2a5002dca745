recipe: default.v1
assistant_id: askfew
language: en

# A small pipeline that trains in seconds. What it is unsure of goes to askfew's router.
pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
    OOV_token: oov
  - name: LogisticRegressionClassifier
  - name: FallbackClassifier
    threshold: 0.5

policies:
  - name: RulePolicy
    core_fallback_action_name: action_askfew_route
