library: Blade and Twig
language: php
types:
  'Illuminate\View\View': [view, 'Illuminate\Support\Facades\View.make', View.make, 'Illuminate\View\View.with']
builtins:
  - {call: &view [view, 'Illuminate\Support\Facades\View.make', View.make, 'Illuminate\Support\Facades\Response.view'], does: render, with: [arg0, arg1]}
  - {call: *view, does: template, with: arg0}
  - {call: &with 'Illuminate\View\View.with', does: render, with: [receiver, arg0], unless: {at: arg1}}
  - {call: *with, does: render-pair}
  - {call: ['Symfony\Bundle\FrameworkBundle\Controller\AbstractController.render{,View}', 'Twig\Environment.{render,display}'], does: render, with: [arg0, arg1]}
neutral: ['Symfony\Bundle\FrameworkBundle\Controller\AbstractController.render{,View}', 'Twig\Environment.{render,display}']
sinks:
  - {call: ['Twig{\,_}Environment.createTemplate'], at: arg0, rule: template-injection}
  - {call: &smarty '{,Smarty\}Smarty.{fetch,display}', at: arg0, rule: template-injection, when: &inline {at: arg0, matches: '^(string:|eval:|\x00$)'}}
  - {call: *smarty, at: arg0, rule: path-traversal, unless: *inline}
