<?php
define('ROOT', __DIR__ . '/');
require_once ROOT . 'lib/input.php';
echo $title; // want xss
echo $number;
$greeting = $_GET['greeting'];
$count = $_GET['count'];
$count = (int) $count;
include dirname(__FILE__) . '/views/header.php';
require "steps/{$step}.php";
system("convert $format"); // want command-injection
require 'lib/check.php';
system("convert $size");

function render($user)
{
    include ROOT . 'views/user.php';
}
render($_GET['user']);

$filter = $_GET['filter'];
listItems();
function listItems()
{
    global $filter;
    mysql_query("SELECT * FROM items WHERE $filter"); // want sql-injection
}
