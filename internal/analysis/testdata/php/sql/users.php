<?php
$pdo = new PDO('sqlite:app.db');
$link = mysqli_connect();
$id = $_GET['id'];
$pdo->query("SELECT * FROM users WHERE id = $id"); // want sql-injection
$pdo->prepare('SELECT * FROM users WHERE id = ?')->execute([$id]);
$pdo->query('SELECT * FROM users WHERE id = ' . $pdo->quote($id));
$escaped = mysqli_real_escape_string($link, $id);
mysqli_query($link, "SELECT * FROM users WHERE id = '$escaped'");
mysqli_query($link, "SELECT * FROM users WHERE id = $escaped"); // want sql-injection
$link->query(sprintf('SELECT * FROM users WHERE id = %d', $id));
$unknown->query("DELETE FROM users WHERE id = $id"); // want sql-injection
$search->query("title:$id");
$sql = <<<SQL
    SELECT * FROM users WHERE name = '$_GET[name]'
    SQL;
$link->query($sql); // want sql-injection
