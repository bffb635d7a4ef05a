# Written by gsfn. Do not edit.
format: 1
installed: "2 d387fd8850394af1b015f900602963c2cd8bfeee104c9b7fce48b7c522dfd8bc"
functions:
  tag:
    calls: 12
    failures: 10
    slow_calls: 1
    failure_streak: 10
    suspension: "it failed 10 times in a row"
notifications:
  - time: "2027-01-04T10:05:00Z"
    function: "tag"
    message: "Suspension of tag: it failed 10 times in a row"
