library: psr
language: php
# PSR-7 requests, as Slim and Mezzio pass them, and MCP tools.
types:
  'Psr\Http\Message\ServerRequestInterface': ['Slim\{Http,Psr7}\Request', 'Slim\Http\ServerRequest', 'Laminas\Diactoros\ServerRequest', 'Cake\Http\ServerRequest']
  'Slim\App': ['Slim\Factory\AppFactory.create', 'Slim\Routing\RouteCollectorProxy', 'Slim\App.group']
sources:
  - {at: 'Psr\Http\Message\ServerRequestInterface.get{QueryParams,ParsedBody,Params,Param,QueryParam,ParsedBodyParam,Query,Data}', holds: data}
  - {at: 'Psr\Http\Message\ServerRequestInterface.get{Body,CookieParams}'}
  - {at: 'Psr\Http\Message\ServerRequestInterface.getHeader{,s,Line}', clears: [xss, open-redirect]}
  - {at: 'Laravel\Mcp\Request.{get,all,string,validate}'}
sinks:
  - {call: '{*,Psr\Http\Message\ResponseInterface}.withHeader', at: arg1, rule: open-redirect, when: {at: arg0, is: location}}
  - {call: '{*,Psr\Http\Message\ResponseInterface}.withRedirect', at: arg0, rule: open-redirect}
  - {call: 'Psr\Http\Message\ResponseInterface.getBody.write', at: arg0, rule: xss}
entries:
  - {call: 'Slim\App.{get,post,put,patch,delete,options,any}', handlers: arg1, path: arg0, methods: __invoke, params: ['Psr\Http\Message\ServerRequestInterface', 'Psr\Http\Message\ResponseInterface', text]}
  - {call: 'Slim\App.group', role: group, handlers: arg1, path: arg0}
  - {annotation: ['Mcp\Capability\Attribute\McpTool', 'PhpMcp\Server\Attributes\McpTool'], path: kw:$name, method: TOOL, rest: text}
