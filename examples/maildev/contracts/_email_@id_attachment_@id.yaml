# Written by `cortex-test snapshot`. A * stands for data.
version: 1
screen: /email/:id/attachment/:id
route: /email/:id/attachment/:id
