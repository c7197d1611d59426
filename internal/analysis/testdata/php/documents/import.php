<?php
simplexml_load_string($_POST['xml']);
simplexml_load_string($_POST['xml'], 'SimpleXMLElement', LIBXML_NOENT | LIBXML_NOCDATA); // want xxe
$document = new DOMDocument();
$document->substituteEntities = true;
$document->loadXML($_POST['xml']); // want xxe
(new DOMXPath($document))->query("//user[@name='{$_GET['name']}']"); // want xpath-injection
ldap_search($ldap, 'dc=example', "(uid={$_GET['name']})"); // want ldap-injection
ldap_search($ldap, 'dc=example', '(uid=' . ldap_escape($_GET['name']) . ')');
$users = (new MongoDB\Client())->shop->users;
$users->findOne(['name' => $_POST['name']]); // want nosql-injection
$users->findOne(['name' => (string) $_POST['name']]);
