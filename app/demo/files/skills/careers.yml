# Model-written for the demo. The company and its rules are invented.
title: Careers
intents:
  open_roles:
    examples:
      - What jobs are open?
      - How do I apply for an internal position?
      - I want to move to another team
      - current vacancies
      - transfer to a different department
      - can I relocate to another country
    answer: >-
      All open roles are on the internal job board. You can apply after a year in your role, and
      need not tell your manager until the interview.
    link: https://example.com/careers/jobs
  referral:
    examples:
      - How do I refer a friend?
      - what is the referral reward
      - recommend someone for a job
      - status of my referral
      - a former colleague wants to work here
      - send in a candidate's CV
    answer: >-
      Press Refer on the role's page and attach a CV. You get 2,000 once the person has been
      here for three months.
    link: https://example.com/careers/referrals
  review:
    examples:
      - When is my performance review?
      - how do I write my self-assessment
      - set my goals for the year
      - ask peers for feedback
      - I disagree with my appraisal rating
      - how are we evaluated
    answer: >-
      Reviews are in January and July. You write a self-assessment and name three peers, then
      agree on goals with your manager.
    link: https://example.com/careers/reviews
  promotion:
    examples:
      - How do I get promoted?
      - ask for a raise
      - what are the career levels
      - salary bands for my role
      - what does it take to become senior
      - when are promotions decided
    answer: >-
      Promotions and raises are decided after each review. The career framework describes every
      level and its salary band.
    link: https://example.com/careers/promotions
  leaving:
    examples:
      - How do I resign?
      - what is my notice period
      - I'm thinking of leaving the company
      - get a reference letter
      - what happens on my last day
      - employment verification letter
    answer: >-
      Notice is one month, or three for managers, in writing to your manager. The People team
      writes references and letters of employment within a week.
    link: https://example.com/careers/leaving
