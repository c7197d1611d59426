<?php

function add_filter_to(&$sql, $value)
{
    if ($value === '') {
        return false;
    }
    $sql .= " and name = '$value'";
    return true;
}

function to_number(&$value)
{
    $value = (int) $value;
}

function read_into(&$target, $key)
{
    $target = $_GET[$key];
}

function collect_into(array &$parts, $value)
{
    $parts[] = "name = '$value'";
}

function escape_all(array &$values)
{
    foreach ($values as &$value) {
        $value = htmlspecialchars($value);
    }
}

class Filters
{
    public function limit(string &$sql, $count) { $sql .= " limit $count"; }
}

function search(PDO $db, Filters $filters)
{
    $sql = 'select * from item where 1';
    if (add_filter_to($sql, $_GET['name'])) {
        $db->query($sql); // want sql-injection
    }

    $id = $_GET['id'];
    to_number($id);
    $db->query("select * from item where id = $id");

    read_into($city, 'city');
    $db->query("select * from item where city = '$city'"); // want sql-injection

    $parts = [];
    collect_into($parts, $_GET['name']);
    $db->query('select * from item where ' . implode(' or ', $parts)); // want sql-injection

    $limited = 'select * from item';
    $filters->limit($limited, $_GET['count']);
    $db->query($limited); // want sql-injection
}

function show()
{
    $values = ['name' => $_GET['name']];
    escape_all($values);
    echo $values['name'];

    $names = $_GET['names'];
    foreach ($names as &$name) {
        $name = htmlspecialchars($name);
    }
    echo implode(', ', $names);

    $tags = $_GET['tags'];
    array_walk($tags, function (&$tag) { $tag = htmlspecialchars($tag); });
    echo implode(', ', $tags);

    $text = '';
    $add = function ($part) use (&$text) { $text .= $part; };
    $add($_GET['part']);
    echo $text; // want xss

    sscanf($_GET['pair'], '%s %s', $left, $right);
    echo $left; // want xss
}
