# What every mapper has in common, and what a response must not reveal.
library: records
language: java
reads: "*.{find*,select*,getById,getOne,getReferenceById,list,orElse,orElseThrow,get,getSingleResult,getResultList,uniqueResult}"
writes: "*.{save,saveAndFlush,saveOrUpdate,persist,merge,insert*,update*}"
sources:
  - {at: "{org.apache.commons.lang3.exception.ExceptionUtils.getStackTrace,com.google.common.base.Throwables.getStackTraceAsString}", holds: stack-trace}
sinks:
  - {call: "*.printStackTrace", rule: data-exposure, when: {at: arg0, isa: jakarta.servlet.jsp.JspWriter}}
  - {call: "*", at: args, form: backtracking, rule: resource-exhaustion}
  - {call: "{javax,jakarta}.servlet.ServletResponse.sendError", at: arg1, rule: data-exposure}
