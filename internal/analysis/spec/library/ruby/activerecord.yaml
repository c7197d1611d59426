library: activerecord
language: ruby
types:
  ActiveRecord.Base: [ApplicationRecord]
  ActiveRecord.Connection: ["ActiveRecord.Base.{connection,lease_connection}"]
# In a model these names are columns, and no part of a request.
texts: ["ActiveRecord.Base.{params,request,response,headers,env,cookies,session,body,json,to}"]
neutral: ["*.{includes,preload,eager_load,references,distinct,limit,offset,unscoped,ransack,or,ids,eq,not_eq,matches,gt,gteq,lt,lteq,in,not_in}"]
reads: "*.{find,find_by,find_by!,find_by_*,first,last,take,all,where,order,limit,includes,page}"
writes: "*.{create,create!,update,update!,update_attributes,update_attributes!,update_columns,save,save!}"
sinks:
  # A hash holds values, and so do the arguments after a fragment.
  - call: "{ActiveRecord.Base,*}.{where,rewhere,not,having,find_by,find_by!,find_sole_by,find_or_create_by,find_or_create_by!,find_or_initialize_by,delete_by,destroy_by,delete_all,destroy_all,update_all,find_by_sql,count_by_sql}"
    at: arg0
    form: statement
    rule: sql-injection
    unless: &hash {at: arg0, isa: [Hash, ActiveRecord.Base]}
  - {call: "{ActiveRecord.Base,*}.{joins,group,reselect,regroup,optimizer_hints}", at: "arg0..", rule: sql-injection, unless: *hash}
  - {call: "ActiveRecord.Base.{select,from,lock,count,sum,average,minimum,maximum}", at: "arg0..", rule: sql-injection, unless: *hash}
  - {call: "*.{select,from,lock,count,sum,average,minimum,maximum}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '\w[ (,.]|, '}}
  - {call: "{ActiveRecord.Base,*}.calculate", at: arg1, rule: sql-injection}
  # A string on its own is an id here.
  - {call: "ActiveRecord.Base.exists?", at: arg0, form: statement, rule: sql-injection, when: {at: arg0.0, matches: '[^\x00]'}}
  # Since Rails 6.1, these refuse most text that is not a list of columns.
  - {call: "{ActiveRecord.Base,*}.{order,reorder,pluck,pick}", at: "arg0..", rule: sql-injection, confidence: medium, unless: *hash}
  - {call: "ActiveRecord.Base.{find,all,first,last,count,paginate}", at: ["kw:conditions", "kw:order", "kw:joins", "kw:select", "kw:group", "kw:having"], form: statement, rule: sql-injection}
  - {call: "{Arel.{sql,Nodes.SqlLiteral},ActiveRecord.Connection.{execute,exec_*,select_*,query*,insert,update,delete}}", at: arg0, rule: sql-injection}
  - {call: "*.{exec_query,select_all,select_rows,select_one,select_value,select_values}", at: arg0, rule: sql-injection}
  - {call: [ActiveRecord.Base, "{ActiveRecord.Base,*}.{create,create!,build,update,update!,update_attributes,update_attributes!,assign_attributes}"], at: arg0, rule: mass-assignment, severity: medium, when: {at: arg0, tagged: unfiltered}}
flows:
  - {call: "{ActiveRecord.Base,*}.sanitize_sql{,_array,_for_conditions,_for_assignment,_for_order}", from: arg0.0}
sanitizers:
  - {call: "{ActiveRecord.Connection,*}.{quote,quote_column_name,quote_table_name}", from: arg0, clears: sql-injection}
  - {call: "{ActiveRecord.Connection,*}.quote_string", from: arg0, escapes: quotes}
builtins:
  - call: "ActiveRecord.Base.{all,where,rewhere,not,or,joins,left_joins,left_outer_joins,includes,preload,eager_load,references,order,reorder,group,having,select,distinct,limit,offset,lock,from,unscoped,none,page,per,find,find_by,find_by!,find_by_*,find_or_*,first,last,take,create,create!,build}"
    does: instance
    with: receiver
    unless: {at: "kw:<block>"}
entries:
  - {call: "ActiveRecord.Base.{,connection_pool.}with_connection", handlers: "kw:<block>", params: ActiveRecord.Connection, role: callback}
