<?php
$name = $_GET['name'];
echo "Hello $name"; // want xss
echo 'Hello ' . htmlspecialchars($name);
print strtoupper(trim($name)); // want xss
printf('<b>%s</b>', $name); // want xss
printf('<b>%d</b>', $name);
echo (int) $name, $name + 1, strlen($name), json_encode($name), urlencode($name);
echo urldecode(htmlspecialchars($name)); // want xss
echo $_SERVER['SERVER_PORT'], $_FILES['photo']['tmp_name'];
echo $_FILES['photo']['name']; // want xss
echo filter_input(INPUT_GET, 'q'); // want xss
echo filter_input(INPUT_GET, 'q', FILTER_VALIDATE_INT);
echo implode(', ', array_map('intval', $_GET['ids']));
echo implode(', ', array_map('trim', $_GET['ids'])); // want xss
eval("return {$_POST['formula']};"); // want code-injection
include 'pages/' . $_GET['page'] . '.php'; // want path-traversal
include 'pages/' . basename($_GET['page']) . '.php';
header('Location: ' . $_GET['next']); // want open-redirect
header('Location: /items?id=' . $_GET['id']);
unserialize(base64_decode($_COOKIE['cart'])); // want unsafe-deserialization
unserialize($_COOKIE['cart'], ['allowed_classes' => false]);
preg_match('/' . $name . '/', 'text'); // want regex-injection
preg_match('/' . preg_quote($name, '/') . '/', 'text');
setcookie('auth_token', 'v', 0, '/', '', false, false); // want insecure-cookie
$body = json_decode(file_get_contents('php://input'));
die("No such user: $body->user"); // want xss
