# What a response must not reveal.
library: records
language: go
imports:
  debug: [runtime/debug]
sources:
  - {at: debug.Stack, holds: stack-trace}
sinks:
  - {call: http.Error, at: arg1, rule: data-exposure}
  - {call: ["{gin,echo}.Context.{JSON,String}", gin.Context.AbortWithStatusJSON], at: arg1.., form: deep, rule: data-exposure}
