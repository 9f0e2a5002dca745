# Model-written for the demo. The company and its rules are invented.
title: Accounts and access
intents:
  password:
    examples:
      - I forgot my password
      - How do I reset my password?
      - my account is locked
      - I can't log in
      - password expired
      - too many failed sign-in attempts
      - change my login password
    answer: >-
      Reset your password on the sign-in help page, using your phone to confirm. That also
      unlocks a locked account.
    link: https://example.com/accounts/password
  two_factor:
    examples:
      - Set up two-factor authentication
      - I got a new phone and lost my authenticator
      - I'm not receiving verification codes
      - reset my MFA
      - register a security key
      - where are my backup codes
    answer: >-
      Add a phone or a security key under Security in your account. If you have lost your only
      one, use a backup code or call the service desk.
    link: https://example.com/accounts/two-factor
  request_access:
    examples:
      - I need access to a shared drive
      - How do I get permission for a folder?
      - access denied on the wiki
      - add me to a mailing list
      - request admin rights
      - give a colleague access to our team site
    answer: >-
      Find the drive, list or system in the access catalogue and press Request. Its owner
      decides, usually on the same day.
    link: https://example.com/accounts/request
  software:
    examples:
      - How do I install software?
      - I need a Photoshop licence
      - request a new application
      - which apps are approved
      - my licence has expired
      - can I get Microsoft Office
    answer: >-
      Install approved applications from the software centre, with no admin rights needed. For a
      paid licence, press Request and your manager is asked.
    link: https://example.com/accounts/software
  phishing:
    examples:
      - I got a suspicious email
      - How do I report phishing?
      - I clicked on a strange link
      - I think my account was hacked
      - is this message a scam
      - someone asked for my password
    answer: >-
      Press "Report phishing" in your mail program. If you clicked a link or typed your
      password, change it now and call the service desk. Nobody is blamed for reporting.
    link: https://example.com/accounts/phishing
