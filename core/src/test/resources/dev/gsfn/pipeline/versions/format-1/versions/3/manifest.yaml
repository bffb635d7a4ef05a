# Written by gsfn. Do not edit.
format: 1
version: 3
digest: "3eb612888e31f731a91ab91ee68ed3d350ee848621923d7ff38cd49f55b272c3"
created: "2027-01-04T10:00:00Z"
author: "ada"
message: "Third: café"
functions:
  - "tag"
files:
  F.java: "2465f4f767c3e8e556546c1202a3e7fdac9c67d9076c8a318c82b020f507fc60"
