# Written by gsfn. Do not edit.
format: 1
before:
  highest: 3
  removed_through: 1
  published:
    version: 3
    digest: "3eb612888e31f731a91ab91ee68ed3d350ee848621923d7ff38cd49f55b272c3"
  installed:
    version: 2
    digest: "d387fd8850394af1b015f900602963c2cd8bfeee104c9b7fce48b7c522dfd8bc"
after:
  highest: 3
  removed_through: 1
  published:
    version: 2
    digest: "d387fd8850394af1b015f900602963c2cd8bfeee104c9b7fce48b7c522dfd8bc"
  installed:
    version: 2
    digest: "d387fd8850394af1b015f900602963c2cd8bfeee104c9b7fce48b7c522dfd8bc"
draft:
  F.java: "2465f4f767c3e8e556546c1202a3e7fdac9c67d9076c8a318c82b020f507fc60"
