library: cms
language: php
# Drupal, Joomla, Magento, PrestaShop and TYPO3.
types:
  'Symfony\Component\HttpFoundation\Request': [Drupal.request]
  'Drupal\Core\Database\Connection': [Drupal.database, 'Drupal\Core\Database\Database.getConnection']
  'Drupal\Core\Database\Query\Select': [db_select, 'Drupal\Core\Database\Connection.{select,update,delete}', 'Drupal\Core\Database\Query\Select.{fields,condition,where,distinct,range,orderBy,groupBy}']
  'Joomla\CMS\Factory': [JFactory]
  'Joomla\Input\Input': [&input 'Joomla\CMS\{Factory.getApplication.{$input,getInput},MVC\Controller\{Base,Form,Admin}Controller.$input}', 'Joomla\CMS\Input\Input', 'Joomla\Input\Input.${get,post}']
  'Joomla\Database\DatabaseDriver': ['Joomla\{CMS\Factory.getDbo,Database\DatabaseInterface,CMS\MVC\Model\{BaseDatabase,List,Admin,Item}Model.get{Dbo,Database}}']
  'Joomla\Database\DatabaseQuery': ['Joomla\Database\DatabaseDriver.{getQuery,createQuery}', 'Joomla\Database\DatabaseQuery.{select,from,where,order,group,having,set,update,delete,*oin}']
  'Magento\Framework\App\RequestInterface': ['Magento\Framework\App\Request\Http', 'Magento\{Framework\App\Action,Backend\App}\Action.getRequest']
sources:
  - {at: *input}
  - {at: 'Magento\Framework\App\RequestInterface.get{Param,Params,Post,PostValue,Query}'}
  - {at: ['TYPO3\CMS\Core\Utility\GeneralUtility._{GP,GET,POST}', "Tools.get{Value,AllValues}"]}
sinks:
  - call: [db_query, 'Drupal\Core\Database\{Connection.query{,Range},Query\Select.{where,having,addExpression}}', 'Joomla\Database\Database{Driver.setQuery,Query.{where,order,group,having,set}}']
    at: arg0
    rule: sql-injection
  - {call: 'Drupal\{Core\Render\Markup.create,Component\Render\FormattableMarkup}', at: arg0, rule: xss}
  - {call: 'Drupal\Core\Routing\TrustedRedirectResponse', at: arg0, rule: open-redirect}
sanitizers:
  - {call: ['Drupal\Component\Utility\Html.escape', check_plain, Tools.safeOutput], from: arg0, escapes: entities, as: text}
  - {call: ['Drupal\Component\Utility\Xss.filter{,Admin}', filter_xss], from: arg0, clears: xss}
  - {call: [pSQL, 'Joomla\Database\DatabaseDriver.escape'], from: arg0, escapes: quotes}
  - {call: [bqSQL, 'Joomla\Database\DatabaseDriver.{quote,q,quoteName,qn}'], from: arg0, clears: sql-injection}
flows:
  # Every other filter, and the default, leaves only words and numbers.
  - {call: 'Joomla\Input\Input.getRaw', from: receiver}
  - {call: 'Joomla\Input\Input.get', from: receiver, when: {at: arg2, is: [raw, array]}}
  - {call: 'Joomla\Input\Input.get{String,Html}', from: receiver, escapes: tags}
  - {call: 'Joomla\Input\Input.get', from: receiver, escapes: tags, when: {at: arg2, is: [string, html]}}
neutral:
  - 'Joomla\Input\Input.get*'
