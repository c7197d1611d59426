library: frameworks
language: php
# CodeIgniter and Yii.
types:
  CI_Input: [CI_Controller.$input, CI_Model.$input]
  CI_DB: [CI_Controller.$db, CI_Model.$db]
  'CodeIgniter\HTTP\IncomingRequest': ['CodeIgniter\Controller.$request']
  'yii\web\Request': [Yii.$app.$request, Yii.$app.getRequest, 'yii\web\Controller.$request']
sources:
  - {at: ["CI_Input.{get,post,get_post,post_get,cookie,input_stream}", 'CodeIgniter\HTTP\IncomingRequest.get{Get,Post,Var,GetPost,PostGet,JSON,RawInput,Cookie}']}
  - {at: 'yii\web\Request.{get,post,get{Query,Body}Param{,s},getRawBody,$queryParams,$bodyParams}'}
sinks:
  - {call: ["CI_DB.{query,simple_query}", "*.findBySql", 'yii\db\Expression'], at: arg0, rule: sql-injection}
  - {call: "CI_DB.{where,or_where,having}", at: arg0, rule: sql-injection, when: {at: arg0, matches: '[^\x00]'}}
sanitizers:
  - {call: "CI_DB.escape", from: arg0, clears: sql-injection}
  - {call: [html_escape, esc, 'yii\helpers\Html.encode'], from: arg0, escapes: html, as: text}
entries:
  - {extends: 'yii\web\Controller', methods: "action[A-Z]*", rest: text}
