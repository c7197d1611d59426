library: frameworks
language: php
# CodeIgniter, Yii, CakePHP, Laminas and ThinkPHP.
types:
  CI_Input: [CI_Controller.$input, CI_Model.$input]
  CI_DB: [CI_Controller.$db, CI_Model.$db]
  'CodeIgniter\HTTP\IncomingRequest': ['CodeIgniter\Controller.$request']
  'yii\web\Request': [Yii.$app.$request, Yii.$app.getRequest, 'yii\web\Controller.$request']
  'CodeIgniter\Database\BaseConnection': [db_connect, 'Config\Database.connect', 'CodeIgniter\Model.$db']
  'CodeIgniter\Database\BaseBuilder': ['CodeIgniter\{Database\BaseConnection.table,Model.builder}', 'CodeIgniter\Database\BaseBuilder.{select,join,where,orWhere,like,orderBy,groupBy,limit}']
  'yii\db\Query': ['yii\db\ActiveQuery', 'yii\db\ActiveRecord.find', 'yii\db\Query.{select,from,*Join,joinWith,with,where,andWhere,orWhere,*FilterWhere,orderBy,groupBy,limit}']
  'Cake\Http\ServerRequest': ['Cake\Controller\Controller.{$request,getRequest}']
  'think\Request': ['think\facade\Request', 'think\Controller.$request']
sources:
  - {at: ["CI_Input.{get,post,get_post,post_get,cookie,input_stream}", 'CodeIgniter\HTTP\IncomingRequest.get{Get,Post,Var,GetPost,PostGet,JSON,RawInput,Cookie}']}
  - {at: 'yii\web\Request.{get,post,get{Query,Body}Param{,s},getRawBody,$queryParams,$bodyParams}'}
  - {at: '{Laminas,Zend}\Mvc\Controller\Abstract{Action,Restful}Controller.params.from{Query,Post}'}
  - {at: 'think\Request.{param,get,post,put,request,only,all}'}
sinks:
  - {call: ["CI_DB.{query,simple_query}", "*.findBySql", 'yii\db\Expression', 'CodeIgniter\Database\{BaseConnection.query,RawSql}', 'think\{facade\,}Db.{query,execute,raw}'], at: arg0, rule: sql-injection}
  - {call: "CI_DB.{where,or_where,having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '[^\x00]'}}
  # An array there is bound; only text is SQL.
  - {call: ['CodeIgniter\Database\BaseBuilder.{where,orWhere,having}', 'yii\db\Query.{where,andWhere,orWhere,having}'], at: arg0, rule: sql-injection, when: {at: arg0, matches: '(?i)(=|<|>|\blike|\bin)\s*[(''"%]*\x00'}}
  - {call: ['{Yii.$app,yii\web\Controller}.$response.sendFile', 'CodeIgniter\Controller.$response.download'], at: arg0, rule: path-traversal}
sanitizers:
  - {call: "CI_DB.escape", from: arg0, clears: sql-injection}
  - {call: [html_escape, esc, 'yii\helpers\Html.encode'], from: arg0, escapes: html, as: text}
  - {call: 'CodeIgniter\Database\BaseConnection.escape', from: arg0, clears: sql-injection}
entries:
  - {extends: 'yii\web\Controller', methods: "action[A-Z]*", rest: text}
