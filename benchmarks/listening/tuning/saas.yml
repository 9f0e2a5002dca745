# Model-written and model-labelled.
questions:
  area: {text: "What do you need help with?", options: {bill: Billing, login: Account access, bug: A bug, feature: A feature request, data: Exporting data}}
  os: {text: "Which operating system do you use?", options: {win: Windows, mac: macOS, linux: Linux, ios: iOS, android: Android}}
  browser: {text: "Which browser?", options: {chrome: Chrome, firefox: Firefox, safari: Safari, edge: Edge}}
  plan: {text: "What plan are you on?", options: {free: Free, pro: Pro, corp: Enterprise}}
  priority: {text: "How urgent is it?", options: {low: Low, mid: Normal, high: Critical}}
  error: Do you get an error message?
  cache: Have you cleared your cache?
  team: Are your colleagues affected too?
  admin: Are you an administrator?
  vpn: Are you using a VPN?
  before: Did it work before?
  seats: {text: "How many users do you have?", low: 1, high: 100000, whole: true}
messages: |
  I was charged twice for the Pro plan | area=bill plan=pro
  can't log in on Chrome, I get an error message | area=login browser=chrome error=yes
  found a bug in the editor on Windows, cleared the cache already | area=bug os=win cache=yes
  I'm the admin, we have 250 users on Enterprise and this is critical | admin=yes seats=250 plan=corp priority=high
  CSV export fails in Safari on my Mac | area=data browser=safari os=mac area~bug
  it would be great if you added a dark mode | area=feature
  my whole team is affected, it worked yesterday | team=yes before=yes
  locked out of my account, I'm on the VPN | area=login vpn=yes
  I need a copy of my invoice, low priority | area=bill priority=low
  Firefox on Ubuntu, no error, no VPN | browser=firefox os=linux error=no vpn=no
  it doesn't work |
  I'm on the free plan and the Android app crashes | plan=free os=android area=bug
  I'm not an admin. I forgot my password | admin=no area=login
  the window is cut off at the edge when I'm free to resize it | area~bug
replies: |
  my invoice ; a payment ; subscription cost | area=bill
  signing in ; password reset ; 2FA code | area=login
  something's broken ; a glitch | area=bug
  a suggestion ; an idea for the product | area=feature
  downloading my records | area=data
  MacBook ; a mac | os=mac
  win 11 ; a Microsoft PC | os=win
  Debian ; ubuntu | os=linux
  iPad ; my iphone | os=ios
  Google's ; google chrome I think | browser=chrome
  Mozilla | browser=firefox
  Opera | browser=
  I don't pay | plan=free
  extremely urgent ; it's an emergency | priority=high
  no hurry ; minor | priority=low
  it says access denied ; error 500 | error=yes
  everyone has it ; the whole office | team=yes
  only me | team=no
  it was fine last week ; worked until today | before=yes
