# Model-written for the demo. The company and its rules are invented.
title: Learning
intents:
  courses:
    examples:
      - What courses are available?
      - I want to learn Python
      - sign up for a workshop
      - is there leadership training
      - do we have language classes
      - browse the online course catalogue
    answer: >-
      The learning portal has online courses, language classes and monthly workshops. Enrol
      yourself; you may spend two working days a quarter on them.
    link: https://example.com/learning/courses
  budget:
    examples:
      - What is my learning budget?
      - will the company pay for a conference
      - can I buy books for self-study
      - tuition support for a master's degree
      - how much can I spend on training
      - funding for an external course
    answer: >-
      You have 1,500 a year for courses, books and conferences. For a degree, apply by 1 May for
      up to half of the tuition.
    link: https://example.com/learning/budget
  mandatory:
    examples:
      - Which trainings are mandatory?
      - when is my compliance training due
      - I failed the security awareness quiz
      - my course isn't marked as complete
      - retake the data protection module
      - I keep getting overdue training reminders
    answer: >-
      Security, data protection and conduct training are due every year. The learning portal
      shows your deadlines, and you can retake a quiz as often as you need.
    link: https://example.com/learning/mandatory
  certification:
    examples:
      - Does the company pay for certifications?
      - I want to take the AWS exam
      - get an exam voucher
      - renew my professional certificate
      - study time before an exam
      - where do I record a qualification
    answer: >-
      The company pays for two attempts at any certification on the approved list, and gives you
      two days to study. Ask for a voucher in the learning portal.
    link: https://example.com/learning/certifications
  mentoring:
    examples:
      - How do I find a mentor?
      - I'd like to mentor someone
      - is there a coaching programme
      - shadow another team
      - get matched with a senior colleague
      - when does the next mentoring round start
    answer: >-
      Mentoring rounds start in March and September and last six months. Sign up as a mentor or
      a mentee, and you are matched within two weeks.
    link: https://example.com/learning/mentoring
