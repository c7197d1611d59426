library: laravel
language: php
types:
  'Symfony\Component\HttpFoundation\Request': ['Illuminate\Http\Request']
  'Illuminate\Http\Request': ['Illuminate\Foundation\Http\FormRequest', 'Illuminate\Support\Facades\{Request,Input}', Request, Input, request]
  'Symfony\Component\HttpFoundation\File\UploadedFile': ['Illuminate\Http\UploadedFile']
  'Illuminate\Http\UploadedFile': ['Illuminate\Http\Request.file']
  'Illuminate\Support\Facades\DB': [DB, 'Illuminate\Database\{Connection,ConnectionInterface,DatabaseManager,Capsule\Manager}', 'Illuminate\Support\Facades\DB.connection']
  'Illuminate\Support\Facades\Storage': [Storage, 'Illuminate\Support\Facades\Storage.disk']
  'Illuminate\Support\Facades\File': [File, 'Illuminate\Filesystem\Filesystem']
  'Illuminate\Support\Facades\Redirect': [Redirect, redirect, 'Illuminate\Routing\Redirector']
  'Illuminate\Support\Facades\Response': [Response, response, 'Illuminate\Contracts\Routing\ResponseFactory']
  'Illuminate\Support\Facades\Route': [Route, 'Illuminate\Routing\Router', 'Illuminate\Support\Facades\Route.{prefix,middleware,name,as,namespace,domain,controller}']
  'Illuminate\Routing\Route': ['Illuminate\Support\Facades\Route.{get,post,put,patch,delete,options,any,match,resource,apiResource}', 'Illuminate\Routing\Route.{middleware,name,names,where*,only,except,can}']
  'Illuminate\Routing\ControllerMiddlewareOptions': ['Illuminate\Routing\Controller.middleware']
  'Illuminate\Support\Str': [Str]
  'Illuminate\Support\Arr': [Arr]
  'Illuminate\Session\Store': [session, 'Illuminate\Http\Request.session', 'Illuminate\Contracts\Session\Session']
  'Illuminate\Support\Collection': [collect, 'Illuminate\Support\Collection.{map,filter,values,unique}']
sessions: [session, 'Illuminate\Http\Request.session']
sources:
  - {annotation: <client>} # the front end marks a Livewire component's public text
  - {at: request, holds: data}
  - {at: 'Illuminate\Http\Request.{input,query,post,all,only,except,json,collect,array}', holds: data}
  - {at: 'Illuminate\Http\Request.{string,str,$*}'}
  - {at: 'Illuminate\Http\Request.cookie', weak: true} # it is encrypted unless the project exempts it
  - {at: 'Illuminate\Http\Request.{header,userAgent,bearerToken}', clears: [xss, open-redirect]}
  - {at: 'Illuminate\Http\Request.{validate,validated,safe}', weak: true}
  - {at: 'Illuminate\Http\Request.{route,segment,segments}', weak: true, clears: path-traversal}
neutral:
  - "{route,action,asset,config,env,trans,trans_choice,auth,cache,logger,info,now,event,dispatch,bcrypt,encrypt,decrypt,back,old,validator,blank,filled}"
  - '{Illuminate\Support\Facades\,}{Auth,Crypt,Cache,Config,Hash,Log,Session,Gate,Validator,Lang,Event,Mail}.*'
  - 'Illuminate\Support\Facades\{DB.table,Storage.*,Redirect.{route,action,back,with*},Response.json}'
  - 'Illuminate\Http\{Request.{has*,filled,boolean,integer,float,date,enum,user,ip,is*,routeIs},UploadedFile.{store*,hashName}}'
  - "*.{with,withErrors,withInput,orderBy,orderByDesc,latest,oldest,limit,take,skip,offset,groupBy,having,join,leftJoin,fill,sync,attach,detach,route,url,appends}"
reads: "*.{all,get,first,firstOrFail,find,findOrFail,paginate}"
writes: "*.{create,forceCreate,firstOrCreate,updateOrCreate,update,save,insert}"
sinks:
  - {call: 'Illuminate\Support\Facades\DB.{raw,select,selectOne,scalar,cursor,insert,update,delete,statement,affectingStatement,unprepared}', at: arg0, rule: sql-injection}
  - {call: ["*.{select,where,orWhere,having,orHaving,orderBy,groupBy,from}Raw", 'Illuminate\Database\Query\Expression'], at: arg0, rule: sql-injection}
  - {call: [redirect, 'Illuminate\Support\Facades\{Redirect.{to,away,secure,guest,intended},Response.redirectTo}'], at: arg0, rule: open-redirect}
  - call: [response, 'Illuminate\Support\Facades\Response.make', 'Illuminate\Http\Response']
    at: arg0
    rule: xss
    when: {at: arg0, matches: '<\w'}
    unless: {at: arg2.Content-Type, matches: '(?i)^(\x00|application/[^x]|image/[^s]|text/[^hx])'}
  - {call: 'Illuminate\Support\HtmlString', at: arg0, rule: xss}
  - call: 'Illuminate\Support\Facades\{Response.{download,file},File.{get,sharedGet,put,replace,append,prepend,delete,deleteDirectory,cleanDirectory,makeDirectory,files,allFiles,getRequire,requireOnce,lines,json},Storage.path}'
    at: arg0
    rule: path-traversal
  - {call: 'Illuminate\Support\Facades\File.{copy,move,copyDirectory,moveDirectory}', at: [arg0, arg1], rule: path-traversal}
  # A disk keeps a path inside its root, but not inside one folder of it.
  - {call: 'Illuminate\Support\Facades\Storage.{get,put,download,response,readStream,delete,deleteDirectory}', at: arg0, rule: path-traversal, severity: medium, confidence: medium}
  - {call: 'Illuminate\Support\Facades\Storage.putFileAs', at: [arg0, arg2], rule: path-traversal, severity: medium, confidence: medium}
  - {call: 'Illuminate\Http\UploadedFile.store{,Publicly}As', at: [arg0, arg1], rule: path-traversal, severity: medium, confidence: medium}
  - {call: '{Illuminate\Support\Facades\,}Artisan.{call,queue}', at: arg0, rule: command-injection, confidence: medium}
  - {call: '{Illuminate\Support\Facades\,}Blade.{render,compileString}', at: arg0, rule: template-injection}
  - {call: "*.{select,from,join,leftJoin,rightJoin}Sub", at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)^[\s(]*select\s'}}
flows:
  - {call: "{storage,public,base,resource,app,database}_path", from: arg0}
  - {call: ["{app,resolve}", '{Illuminate\Support\Facades\,}App.make', "{optional,tap,value}"], from: arg0, as: same}
  - {call: ["{collect,str,url,data_get}", 'Illuminate\Support\{Str.{of,lower,upper,title,limit,words,after*,before*,between,substr,finish,start,trim,squish,ascii},Arr.{get,only,except,first,last,wrap,flatten,pluck}}'], from: arg0}
sanitizers:
  # The server chooses these facts about an upload.
  - {call: "*.{getRealPath,getPathname,getMimeType,getSize,guessExtension,extension,hashName,store,storeAs}", from: receiver, clears: all}
  - {call: e, from: arg0, escapes: entities, as: text}
  - {call: [str_slug, 'Illuminate\Support\Str.slug'], clears: all}
  - {call: 'Illuminate\Http\Request.$*.path', from: receiver, clears: all}
  - {call: 'Illuminate\Http\Request.${attributes,server}.get', from: receiver, clears: all}
guards:
  - {call: 'Illuminate\Support\Str.{isUuid,isUlid}', at: arg0, clears: all}
  - {call: <checked>, at: args, clears: all, accepts: returning} # the front end's reading of validation rules
builtins:
  - {call: request, does: dict, unless: {at: arg0}} # the request itself, and not yet a part of it
  - {call: abort, does: exit}
  - {call: abort_unless, does: assert}
  - {call: 'Illuminate\Support\Str.startsWith', does: starts-with}
  - {call: 'Illuminate\Support\Str.endsWith', does: ends-with}
  - {call: 'Illuminate\Support\Str.contains', does: contains}
  - {call: 'Illuminate\Session\Store.{put,flash}', does: put, when: {at: arg1}}
  - {call: 'Illuminate\Session\Store.put', does: merge}
  - {call: 'Illuminate\Session\Store.{get,pull}', does: get}
  - {call: 'Illuminate\Support\Collection.map', does: map}
  - {call: "*.to{Integer,Float,Boolean}", does: number, with: receiver}
entries:
  - call: 'Illuminate\Support\Facades\Route.{get,post,put,patch,delete,options,any}'
    handlers: [arg1.uses, arg1]
    path: arg0
    guards: arg1.middleware
    methods: __invoke
    rest: text
    segments: &segment '\{(\w+)\??\}'
    returns: &returns {at: return, rule: xss, when: {at: return, matches: '[^\x00]'}}
  - {call: 'Illuminate\Support\Facades\Route.match', handlers: [arg2.uses, arg2], path: arg1, method: arg0, methods: __invoke, rest: text, segments: *segment, returns: *returns}
  - {call: 'Illuminate\Support\Facades\Route.{resource,apiResource}', handlers: arg1, path: arg0, methods: [index, create, store, show, edit, update, destroy], rest: text}
  - {call: 'Illuminate\Routing\Route.{middleware,can}', role: guard, guards: args}
  - {call: 'Illuminate\Routing\Controller.middleware', role: guard, guards: arg0, only: arg1.only, except: arg1.except}
  - {call: 'Illuminate\Routing\ControllerMiddlewareOptions.only', role: guard, only: args}
  - {call: 'Illuminate\Routing\ControllerMiddlewareOptions.except', role: guard, except: args}
  - {call: 'Illuminate\Support\Facades\Route.prefix', role: group, path: arg0}
  - {call: 'Illuminate\Support\Facades\Route.middleware', role: group, guards: args}
  - {call: 'Illuminate\Support\Facades\Route.{name,as,namespace,domain,controller}', role: group}
  - {call: 'Illuminate\Support\Facades\Route.group', role: group, handlers: last, path: arg0.prefix, guards: arg0.middleware}
  - {extends: 'Livewire\Component', methods: "{save,store,update,delete,remove,download,export,import,search,sort,submit,add,set}*", public: true, method: POST, role: callback, rest: text}
