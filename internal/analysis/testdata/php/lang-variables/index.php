<?php
function param($name, $type)
{
    $value = $_GET[$name];
    switch ($type) {
        case 'int':
            return intval($value);
        case 'word':
            return preg_replace('/\W/', '', $value);
    }
    return $value;
}
system('job ' . param('a', 'int') . param('b', 'word'));
system('job ' . param('c', 'raw')); // want command-injection

function literal($value)
{
    return is_string($value) ? "'" . addslashes($value) . "'" : $value;
}
mysql_query('SELECT * FROM items WHERE name = ' . literal($_GET['name']));

function show($view, $data)
{
    extract($data);
    include "views/$view.php";
}
show('item', ['title' => $_GET['title'], 'price' => 5]);

function legacy()
{
    extract($_POST);
    $limit = 10;
    mysql_query("SELECT * FROM items LIMIT $limit");
    mysql_query("SELECT * FROM items WHERE id = $id"); // want sql-injection
    $action(); // want code-injection
}

$_SESSION['note'] = $_POST['note'];
show('note', ['note' => $_SESSION['note']]);
