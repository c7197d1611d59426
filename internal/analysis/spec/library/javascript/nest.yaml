library: nest
language: javascript
imports:
  nest: ["@nestjs/common", "@nestjs/core", "@nestjs/graphql", "@nestjs/websockets", "@nestjs/microservices", routing-controllers, type-graphql]
  nestAxios: ["@nestjs/axios"]
  rxjs: [rxjs, rxjs/operators]
types:
  nest.INestApplication: [nest.NestFactory.create]
  express.Request: ["nest.{Req,Request}", nest.ExecutionContext.switchToHttp.getRequest]
  express.Response: ["nest.{Res,Response}"]
  express.Upload: [nest.UploadedFile, "nest.UploadedFiles.*"]
  axios: ["{nest,nestAxios}.HttpService", nestAxios.HttpService.axiosRef]
sources:
  - {annotation: "nest.{Body,BodyParam,MessageBody,Payload,Query,QueryParams}", holds: data}
  - {annotation: "nest.{Param,Params,QueryParam,Headers,HeaderParam,CookieParam,Args,Arg,RawBody}"}
flows:
  - {call: "rxjs.{firstValueFrom,lastValueFrom,of,from}", from: arg0, as: same}
sinks:
  - {call: [nest.INestApplication.enableCors, nest.NestFactory.create], rule: cors-credentials, when: [{at: [arg0.origin, arg1.cors.origin], is: true}, {at: [arg0.credentials, arg1.cors.credentials], is: true}]}
entries:
  - {annotation: "nest.{Controller,JsonController}", path: arg0, role: prefix}
  - {annotation: "nest.{Get,Post,Put,Patch,Delete,Head,Options,All,Sse}", path: arg0, validated: true, returns: {at: return, rule: xss, when: {at: return, matches: "<"}}}
  - {annotation: "nest.{Mutation,ResolveField,SubscribeMessage,MessagePattern,EventPattern}", validated: true}
  - {annotation: nest.Redirect, role: callback, validated: true, returns: {at: return.url, rule: open-redirect}}
