library: symfony
language: php
types:
  'Symfony\Component\HttpFoundation\Request': ['Symfony\Component\HttpFoundation\{Request.createFromGlobals,RequestStack.get{Current,Main,Master}Request}', "*.get{Current,Main,Master}Request"]
  'Symfony\Component\HttpFoundation\InputBag': ['Symfony\Component\HttpFoundation\Request.{$query,$request,$cookies,getPayload}']
  'Symfony\Component\HttpFoundation\File\UploadedFile': ['Symfony\Component\HttpFoundation\Request.$files.{get,all}']
  'Symfony\Bundle\FrameworkBundle\Controller\AbstractController': ['Symfony\Bundle\FrameworkBundle\Controller\Controller']
sources:
  - {at: 'Symfony\Component\HttpFoundation\{Request.{get,toArray},InputBag.all}', holds: data}
  - {at: 'Symfony\Component\HttpFoundation\{Request.getContent,InputBag.{get,getString,keys}}'}
  - {at: 'Symfony\Component\HttpFoundation\Request.$headers.{get,all}', clears: [xss, open-redirect]}
  - {at: 'Symfony\Component\HttpFoundation\Request.get{RequestUri,PathInfo,Uri}', clears: [xss, open-redirect, ssrf], weak: true, routed: true}
  - {at: 'Symfony\Component\HttpFoundation\File\UploadedFile.getClientOriginal{Name,Extension}', clears: [path-traversal, ssrf]}
  - {at: 'Symfony\Component\HttpFoundation\File\UploadedFile.getClientMimeType'}
  - {annotation: 'Symfony\Component\HttpKernel\Attribute\Map{QueryParameter,QueryString,RequestPayload}'}
neutral:
  - 'Symfony\Component\HttpFoundation\{JsonResponse,InputBag.{has,getInt,getBoolean,getDigits,getAlpha,getAlnum,getEnum}}'
  - "*.{json,generateUrl,generate,redirectToRoute,addFlash,createForm,handleRequest,trans,denyAccessUnlessGranted}"
sinks:
  - call: 'Symfony\Component\HttpFoundation\Response'
    at: [arg0, kw:$content]
    rule: xss
    unless: {at: [arg2.Content-Type, arg2.content-type], matches: '(?i)^(\x00|application/[^x]|image/[^s]|text/[^hx])'}
  - {call: 'Symfony\Component\HttpFoundation\Response.setContent', at: arg0, rule: xss, confidence: medium}
  - {call: ['Symfony\Component\HttpFoundation\RedirectResponse{,.setTargetUrl}', '{*,Symfony\Bundle\FrameworkBundle\Controller\AbstractController}.redirect'], at: [arg0, kw:$url], rule: open-redirect}
  - call: ['Symfony\Component\HttpFoundation\{BinaryFileResponse,File\UploadedFile.move}', 'Symfony\Bundle\FrameworkBundle\Controller\AbstractController.file', 'Symfony\Component\Filesystem\Filesystem.{remove,mkdir,touch,dumpFile,appendToFile,readFile}', 'Symfony\Component\Finder\Finder.in']
    at: arg0
    rule: path-traversal
  - {call: 'Symfony\Component\Filesystem\Filesystem.{copy,rename,mirror,symlink}', at: [arg0, arg1], rule: path-traversal}
  - {call: 'Symfony\Component\ExpressionLanguage\ExpressionLanguage.{evaluate,compile}', at: arg0, rule: expression-injection}
  - {call: 'Symfony\Component\Yaml\Yaml.parse', at: arg0, rule: unsafe-deserialization, when: {at: arg1, isa: 'Symfony\Component\Yaml\Yaml.PARSE_OBJECT'}}
  - {call: 'Symfony\Component\HttpFoundation\Cookie{,.create}', rule: insecure-cookie, when: {at: [arg5, arg6, kw:$secure, kw:$httpOnly], is: false}}
flows:
  - {call: 'Symfony\Component\Filesystem\Path.{canonicalize,join,makeAbsolute}', from: args, as: normalized}
builtins:
  - {call: 'Symfony\Component\Filesystem\Path.isBasePath', does: inside, with: [arg1, arg0]}
entries:
  - annotation: ['Symfony\Component\Routing\{Attribute,Annotation}\Route', 'Sensio\Bundle\FrameworkExtraBundle\Configuration\Route']
    path: [arg0, kw:$path]
    method: kw:$methods
    rest: text
    typed: '\{(\w+)<(?:\\[dw]|\[[\w-]+\])[+*]>'
    segments: '\{(\w+)\}'
