# What every mapper and driver has in common, and what a response must not reveal.
library: records
language: python
reads: "*.{get,first,last,one,one_or_none,all,scalar*,filter,filter_by,exclude,order_by,limit,values,find,find_one,select,fetch*,execute,query,get_or_404,first_or_404,paginate,get_or_none,get_by_id,latest,earliest}"
writes: "*.{create,get_or_create,update_or_create,update,save,add,merge,insert,insert_one,update_one,replace_one,insert_many,update_many,find_one_and_update}"
sources:
  - {at: "traceback.{format_exc,format_exception,format_stack,format_tb}", holds: stack-trace}
sinks:
  - {call: ["django.db.models.QuerySet.{create,update}", "*.{create,update}"], at: "kw:*", rule: mass-assignment, severity: medium}
  - {call: [flask.jsonify, django.http.JsonResponse, "aiohttp.web.json_response", "{fastapi,starlette}.responses.JSONResponse"], at: args, form: deep, rule: data-exposure}
  - {call: "*", at: args, form: backtracking, rule: resource-exhaustion}
  - {call: sqlalchemy.Select.update, at: arg0, rule: mass-assignment, severity: medium}
  - {call: "pymongo.collection.Collection.{update_one,update_many,find_one_and_update}", at: arg1.$set, rule: mass-assignment, severity: medium}
  - {call: [rest_framework.response.Response, "{fastapi,starlette.exceptions}.HTTPException", starlette.responses.PlainTextResponse, sanic.response.json], at: args, form: deep, rule: data-exposure}
