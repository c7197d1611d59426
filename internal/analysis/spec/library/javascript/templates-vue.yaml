library: vue
language: javascript
imports:
  vueRouter: [vue-router]
types:
  vueRouter.Route: [vueRouter.useRoute, useRoute, "*.$route"]
sources:
  - {at: "vueRouter.Route.{query,params,hash}", clears: [ssrf, path-traversal, regex-injection]}
flows:
  - {call: "vue.{ref,shallowRef,reactive,unref,defineComponent,extend}", from: arg0, as: same}
builtins:
  - {call: vue.computed, does: call, with: arg0}
