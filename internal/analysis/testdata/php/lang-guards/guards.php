<?php
const SORTS = ['name' => 'name ASC', 'date' => 'created DESC'];

if (is_numeric($_GET['a'])) system("job {$_GET['a']}");
if (in_array($_GET['b'], ['x', 'y'], true)) system("job {$_GET['b']}");
if (isset(SORTS[$_GET['c']])) system("job {$_GET['c']}");
if (preg_match('/^[a-z]+$/i', $_GET['d']) === 1) system("job {$_GET['d']}");
if (preg_match('/[a-z]+/', $_GET['e'])) system("job {$_GET['e']}"); // want command-injection
if (preg_match('#^(\d+)-#', $_GET['f'], $groups)) system("job $groups[1]");
if (preg_match('#^x(.+)#', $_GET['g'], $groups)) system("job $groups[1]"); // want command-injection
if (filter_var($_GET['h'], FILTER_VALIDATE_IP) !== false) system("job {$_GET['h']}");
system('job ' . preg_replace('/[^\w]/', '', $_GET['i']));
system('job ' . str_replace([';', '&'], '', $_GET['j'])); // want command-injection
readfile('/srv/' . str_replace(['/', '\\'], '', $_GET['k']));
$_GET['l'] = intval($_GET['l']);
system("job {$_GET['l']}");
switch ($_GET['m']) {
    case 'start':
    case 'stop':
        system("job {$_GET['m']}");
        break;
    default:
        system("job {$_GET['m']}"); // want command-injection
}
system('job ' . match ($_GET['n']) { 'a', 'b' => $_GET['n'] });
$ids = explode(',', $_GET['ids']);
foreach ($ids as &$id) {
    $id = (int) $id;
}
system('job ' . implode(' ', $ids));
function requireWord($text)
{
    if (!ctype_alnum($text)) {
        throw new InvalidArgumentException('not a word');
    }
}
requireWord($_GET['o']);
system("job {$_GET['o']}");
[, $second] = ['safe', $_GET['p']];
system($second); // want command-injection
['k' => $kept] = ['k' => 'safe', 'other' => $_GET['p']];
system($kept);
$parts = [];
$parts[] = $_GET['q'];
system(implode(' ', $parts)); // want command-injection
$url = parse_url($_GET['r']);
if ($url['host'] === 'example.com') header('Location: ' . $_GET['r']);
if (strcmp($_GET['s'], 'stop') == 0) system("job {$_GET['s']}");
if (!strstr($_GET['t'], '..')) readfile("/srv/{$_GET['t']}");
$file = pathinfo($_GET['u']);
readfile("/srv/{$file['basename']}");
readfile("/srv/{$file['dirname']}/index"); // want path-traversal
mysql_query('SELECT * FROM items WHERE name = "' . addslashes($_GET['v']) . '"');
mysql_query("SELECT * FROM items WHERE name = '" . htmlspecialchars($_GET['v'], ENT_QUOTES | ENT_HTML5) . "'");

function escapeAll()
{
    echo $_POST['name']; // want xss
    foreach ($_POST as $key => $value) {
        $_POST[$key] = htmlspecialchars($value);
    }
    echo $_POST['name'];
    system('job ' . $_POST['name']); // want command-injection
}
