# Written by gsfn. Do not edit.
format: 1
version: 2
digest: "d387fd8850394af1b015f900602963c2cd8bfeee104c9b7fce48b7c522dfd8bc"
created: "2027-01-04T09:40:13Z"
author: "ada"
message: ""
functions:
  - "tag"
files:
  F.java: "23d4ce38c3c1ccafe30652a91b922c214b317fba0aca9daa4dba3f3eb088f357"
